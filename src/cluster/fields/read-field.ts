import { dig, type Path, type Value } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Project } from '../project';
import { expand, layersAt, live, rawOf, type Layer } from './layers';
import { referenceIn, resolveRaw } from './raw-value';
import type { FollowOptions, Target } from './setting';
import { sitesOf, type Probe, type Site } from './sites';
import { Vantage } from './vantage';

export interface Reading {
  /** What the scope's nodes get, before any narrower override. Undefined where the key is unset. */
  readonly value: Value | undefined;
  /** The same, with references as they are written. */
  readonly raw: Value | undefined;
  /** The layers that make the value, first to last. */
  readonly layers: readonly Layer[];
  /** The parameters that the raw value leads through, such as `_param:single_address`. */
  readonly references: readonly string[];
  readonly sites: readonly Site[];
}

export function valueOf({ sample, layers, narrower, trail }: Probe): Value | undefined {
  const { parameters } = sample.node;
  if (narrower.length === 0) return dig(parameters, ...(trail.at(-1) ?? []));
  const raw = rawOf(sample, layers);
  return raw === undefined ? undefined : resolveRaw(parameters, raw);
}

export function readField(
  project: Project,
  scope: Scope,
  targets: readonly Target[],
  options: FollowOptions = {},
): Reading {
  const sites = sitesOf(Vantage.of(project, scope), targets, options);
  const probes = sites.flatMap((site) => site.probes);
  const probe = probes.find(({ layers }) => live(layers).length > 0) ?? probes[0];
  if (!probe) return { value: undefined, raw: undefined, layers: [], references: [], sites };
  const { sample } = probe;
  const raw = rawOf(sample, probe.layers);
  const references: string[] = [];
  for (let path: Path | undefined = referenceIn(raw); path && !references.includes(path.join(':'));) {
    references.push(path.join(':'));
    path = referenceIn(layersAt(sample, path).at(-1)?.raw);
  }
  const merging = live(expand(sample, probe.layers));
  const layers = typeof raw === 'object' && raw !== null ? merging : merging.slice(-1);
  return { value: valueOf(probe), raw, layers, references, sites };
}
