import { sameValue } from '../../yaml/python';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { withoutMark } from '../key-marks';
import { removeLayer, replacedDepth } from './file-edits';
import { layersAt, rawOf, type Layer } from './layers';
import { referenceTo } from './raw-value';
import type { Sample } from './sample';
import type { FollowOptions, Target } from './setting';
import { sitesOf, type Probe, type Site } from './sites';
import { Vantage } from './vantage';

function inheritedBy(sample: Sample, layers: readonly Layer[], own: Layer): ReturnType<typeof rawOf> {
  return rawOf(sample, layers.slice(0, layers.indexOf(own)));
}

/** The scope's own layer, where it overrides a value that the nodes would otherwise have. */
export function overrideIn(vantage: Vantage, { path }: Site, { sample, layers }: Probe): Layer | undefined {
  const own = layers.at(-1);
  if (!own || !vantage.ownsLayer(own)) return undefined;
  const before = layers.filter((layer) => layer === own || !vantage.ownsLayer(layer));
  const inherited = inheritedBy(sample, before, own);
  if (replacedDepth(own) > 0) return sameValue(inherited, rawOf(sample, [own])) ? undefined : own;
  const { kind } = vantage.scope;
  if (kind === 'cluster' || kind === 'role') {
    if (inherited !== undefined) return own;
    // A key that a role adds to something inherited is an override too, unless others refer to it.
    const parents = layersAt(sample, path.slice(0, -1));
    const extendsParent = parents.some((layer) => !vantage.ownsLayer(layer)) && typeof own.raw !== 'object';
    return kind === 'role' && path[0] !== '_param' && extendsParent ? own : undefined;
  }
  return own;
}

/** Whether another role refers to the parameter and has no value for it but the scope's, so that it must stay. */
export function isNeededElsewhere(vantage: Vantage, { path, probes }: Site): boolean {
  const { project, scope } = vantage;
  if (path[0] !== '_param' || (scope.kind !== 'cluster' && scope.kind !== 'role')) return false;
  const reference = referenceTo(path.join(':'));
  return Vantage.of(project, { kind: 'cluster' }).samples.some((sample) => {
    if (probes.some((probe) => probe.sample.role === sample.role)) return false;
    const layers = layersAt(sample, path);
    return (
      layers.length > 0 &&
      layers.every((layer) => probes.some((probe) => probe.layers.at(-1)?.file === layer.file)) &&
      sample.mergeOrder.some((file) => project.inventory.files.get(file)?.includes(reference))
    );
  });
}

/** Whether a key has a value to go back to. */
export function hasInherited(vantage: Vantage, { layers }: Probe): boolean {
  return layers.some((layer) => !vantage.ownsLayer(layer) && layer.raw !== undefined);
}

/** Removes the scope's overrides of keys, so that its nodes get the inherited values again. */
export function resetField(
  draft: Draft,
  scope: Scope,
  targets: readonly Target[],
  options: FollowOptions = {},
): void {
  const vantage = Vantage.of(draft.project, scope);
  for (const site of sitesOf(vantage, targets, options)) {
    for (const probe of site.probes) {
      const own = overrideIn(vantage, site, probe);
      if (!own) continue;
      const inherited = replacedDepth(own) > 0 ? inheritedBy(probe.sample, probe.layers, own) : undefined;
      if (inherited === undefined) removeLayer(draft, own);
      else draft.edit(own.file, { set: own.sourcePath, value: inherited });
      if (replacedDepth(own) > 0) dropNeedlessCopy(draft, scope, probe.sample, own);
    }
  }
}

/** A `~parent` that has become the same as what it replaces has no more reason to be there. */
function dropNeedlessCopy(draft: Draft, scope: Scope, { role }: Sample, own: Layer): void {
  const sample = Vantage.of(draft.project, scope).samples.find((each) => each.role === role);
  if (!sample) return;
  const layers = layersAt(sample, own.sourcePath.slice(1, replacedDepth(own)).map(withoutMark));
  const copy = layers.find(({ file, referredBy }) => file === own.file && referredBy === undefined);
  if (copy && sameValue(inheritedBy(sample, layers, copy), rawOf(sample, [copy]))) removeLayer(draft, copy);
}
