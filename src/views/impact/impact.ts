import type { Project } from '../../project/project';
import { applyEdits } from '../../reclass/files';
import { openProject } from '../../targets/all-targets';
import { type Effect, type FoundEffect, nodeEffects, plainEffect } from './node-effects';
import { PillarComparer } from './pillar-changes';
import { nodesOf, reachedClusters } from './reached-nodes';

export interface ImpactRequest {
  /** The edits that turn the present files back into the earlier ones. */
  readonly backwards: readonly (readonly [file: string, text: string | null])[];
  readonly revealSecrets?: boolean;
}

/** Effects that are identical on each of these nodes, and occur on no other. */
export interface ImpactGroup {
  readonly nodes: readonly string[];
  readonly effects: readonly Effect[];
}

export interface Impact {
  /** The widest first. */
  readonly groups: readonly ImpactGroup[];
  readonly affectedNodes: number;
  readonly allNodes: number;
  /** Stand-in classes took part. */
  readonly isApproximate: boolean;
  /** Several clusters were compared, so a hostname does not tell a node. */
  readonly isAcrossClusters: boolean;
}

const kindOrder: readonly Effect['kind'][] = ['fault', 'node', 'file', 'pillar'];

function groupEffects(found: Iterable<{ effect: Effect; nodes: string[] }>): ImpactGroup[] {
  const groups = new Map<string, { nodes: string[]; effects: Effect[] }>();
  for (const { effect, nodes } of found) {
    const key = nodes.join('\n');
    const group = groups.get(key) ?? { nodes, effects: [] };
    group.effects.push(effect);
    groups.set(key, group);
  }
  for (const { effects } of groups.values()) {
    effects.sort((a, b) => kindOrder.indexOf(a.kind) - kindOrder.indexOf(b.kind));
  }
  return [...groups.values()].sort((a, b) => b.nodes.length - a.nodes.length);
}

/** What the edits since an earlier state do to each node. It yields after every node. */
export function* impactOf(
  after: Project,
  { backwards, revealSecrets = false }: ImpactRequest,
): Generator<{ done: number; total: number }, Impact> {
  // Not built on `after`: two states that share the resolver's caches keep evicting each other.
  const before = openProject({ ...after.model, files: applyEdits(after.model.files, new Map(backwards)) });
  const clusters = reachedClusters(
    before,
    after,
    backwards.map(([file]) => file),
  );
  const has = yield* nodesOf(after, clusters);
  const had = yield* nodesOf(before, clusters);
  const names = [...new Set([...has.keys(), ...had.keys()])];
  const comparer = new PillarComparer();
  const found = new Map<string, { effect: Effect; nodes: string[] }>();
  let affectedNodes = 0;

  function effectsOn(name: string): FoundEffect[] {
    const [old, now] = [had.get(name), has.get(name)];
    if (!old) return [plainEffect('node', 'Added to the model.')];
    if (!now) return [plainEffect('node', 'Removed from the model.')];
    return nodeEffects([old, now], name, comparer, revealSecrets);
  }

  for (const [done, name] of names.entries()) {
    yield { done, total: names.length };
    const effects = effectsOn(name);
    if (effects.length > 0) affectedNodes++;
    for (const { identity, describe } of effects) {
      const entry = found.get(identity) ?? { effect: describe(), nodes: [] };
      if (entry.nodes.at(-1) !== name) entry.nodes.push(name);
      found.set(identity, entry);
    }
  }
  const isApproximate = [...has].some(([name, project]) => project.isApproximate(name));
  const isAcrossClusters = clusters.length > 1;
  return {
    groups: groupEffects(found.values()),
    affectedNodes,
    allNodes: names.length,
    isApproximate,
    isAcrossClusters,
  };
}
