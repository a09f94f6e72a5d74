import { dig, type Path } from '../../yaml/value';
import { withoutMark } from '../key-marks';
import { layersAt, live, mergedIn, type Layer } from './layers';
import type { Sample } from './sample';
import { referenceIn } from './raw-value';
import type { FollowOptions, Target } from './setting';
import type { Vantage } from './vantage';

interface Route {
  readonly sample: Sample;
  /** The target's path, then each parameter that it was followed to. */
  readonly trail: readonly Path[];
  /** Layers of a narrower scope on the way, which change the value for some nodes. */
  readonly narrower: readonly Layer[];
}

export interface Probe extends Route {
  /** The layers that make the scope's own value. */
  readonly layers: readonly Layer[];
}

/** A pillar key at which a field is read and written, on each role that has it. */
export interface Site {
  readonly path: Path;
  readonly probes: readonly Probe[];
}

/** These say what a cluster or a node is. Other settings only borrow them. */
const identity = /^_param:(cluster_(name|domain|local_address)|(single|deploy)_address)$/;
const mostHops = 16;

/** A key under `kubernetes:pool` would make a pool of a node that is none, and so for the others. */
function runs({ node }: Sample, path: Path): boolean {
  return (
    !/^(kubernetes|docker|etcd)$/.test(String(path[0])) ||
    dig(node.parameters, ...path.slice(0, 2)) !== undefined
  );
}

export function sitesOf(vantage: Vantage, targets: readonly Target[], options: FollowOptions = {}): Site[] {
  let routes: Route[] = targets.flatMap(({ role, path }) =>
    vantage
      .samplesFor(role)
      .filter((sample) => runs(sample, path))
      .map((sample) => ({ sample, trail: [path], narrower: [] })),
  );
  for (let hop = 0; ; hop++) {
    const sites = gather(vantage, routes);
    const probes = sites.flatMap((site) => site.probes);
    const onward = probes.map((probe) =>
      options.follow === false ? undefined : nextPath(vantage, probe, options),
    );
    if (hop === mostHops || onward.every((path) => !path)) return sites;
    routes = probes.map((probe, index) => {
      const path = onward[index];
      return path ? { ...probe, trail: [...probe.trail, path] } : probe;
    });
  }
}

/** The same roles, at another key. */
export function siteAt(vantage: Vantage, probes: readonly Probe[], path: Path): Site {
  return siteOf(
    vantage,
    path,
    probes.map(({ sample }) => ({ sample, trail: [path], narrower: [] })),
  );
}

function gather(vantage: Vantage, routes: readonly Route[]): Site[] {
  const groups = new Map<string, Route[]>();
  for (const route of routes) {
    const key = JSON.stringify(route.trail.at(-1));
    groups.set(key, [...(groups.get(key) ?? []), route]);
  }
  return [...groups].map(([key, members]) => siteOf(vantage, JSON.parse(key) as Path, members));
}

export function isMergedByAll(file: string, routes: readonly { sample: Sample }[]): boolean {
  return routes.every(({ sample }) => sample.mergeOrder.includes(file));
}

function siteOf(vantage: Vantage, path: Path, routes: readonly Route[]): Site {
  const all = routes.map(({ sample }) => layersAt(sample, path));
  const isOwn = (layer: Layer): boolean => vantage.owns(mergedIn(layer));
  const isShared = (layer: Layer): boolean => isMergedByAll(mergedIn(layer), routes);
  // Where each role has its own value and there is no common one, those values are the cluster's.
  const isPerRole = all.every((layers) => layers.some(isOwn) && !layers.filter(isOwn).some(isShared));
  const isNarrower = (layer: Layer): boolean =>
    isOwn(layer) ? !isPerRole && !isShared(layer) : vantage.isNodeFile(mergedIn(layer));
  const probes = routes.map((route, index) => {
    const layers = all[index] ?? [];
    const shown = layers.filter((layer) => !isNarrower(layer));
    const last = shown.at(-1);
    const later = layers.slice(last ? layers.indexOf(last) + 1 : 0);
    return { ...route, layers: shown, narrower: [...route.narrower, ...later] };
  });
  return { path, probes };
}

function nextPath(vantage: Vantage, probe: Probe, { keep = [] }: FollowOptions): Path | undefined {
  const layers = live(probe.layers);
  const top = layers.at(-1);
  if (!top) return undefined;
  const path = top.referredBy === undefined ? referenceIn(top.raw) : top.sourcePath.slice(1).map(withoutMark);
  if (path?.[0] !== '_param' || identity.test(path.join(':')) || keep.includes(path.join(':')))
    return undefined;
  // A list that other classes add to is more than the parameter.
  if (layers.some(({ raw }) => typeof raw === 'object' && raw !== null) && layers.length > 1)
    return undefined;
  return layersAt(probe.sample, path).some(({ file }) => vantage.isNodeFile(file)) ? undefined : path;
}
