import { SecretMask } from '../../language/mask-secrets';
import type { Project } from '../../project/project';
import { patchOf } from '../../reclass/patched-map';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { ClusterNode } from '../../spec/cluster-node';
import { targetOf } from '../../targets/all-targets';
import type { AffectedNode, Effect, EffectRow, Given } from '../../targets/effects';
import { isMapping, type Mapping, type Value } from '../../yaml/value';
import type { Difference, Differences } from './differences';
import { distinctEffects, faultEffects, renderEffects, rowsFor } from './effects-of';
import type { Changes } from './model-diff';

/** A node in one of the two models. */
export interface Side {
  readonly project: Project;
  readonly node: ClusterNode;
}

/** What differs, before its secrets are masked. */
export interface Comparison {
  readonly differences: readonly Difference[];
  readonly effects: readonly Effect[];
  readonly steps: readonly string[];
  /** Those that hold the secrets. */
  readonly pillars: readonly Mapping[];
}

export interface NodeDiff extends AffectedNode, Comparison {
  /** The newer first. */
  readonly sides: readonly [Side, ...Side[]];
}

export function comparisonOf(
  differences: readonly Difference[],
  rows: readonly EffectRow[],
  pillars: Mapping[],
): Comparison {
  return {
    differences,
    effects: distinctEffects(rows),
    steps: [...new Set(rows.flatMap(({ steps = [] }) => steps))],
    pillars,
  };
}

/** Each node's `_param` is a small patch on a huge shared one, which is searched for secrets only once. */
function sharedParts(pillar: Mapping): Value[] {
  return [...pillar].flatMap(([key, value]) =>
    (isMapping(value) ? patchOf(value) : [value]).map((part) => new Map([[key, part]])),
  );
}

export function maskedChanges(
  { differences, effects, pillars }: Comparison,
  revealSecrets: boolean,
): Changes {
  const mask = new SecretMask(pillars.flatMap(sharedParts), revealSecrets);
  return {
    effects: effects.map((effect) => ({ ...effect, text: mask.text(effect.text) })),
    changes: differences.map(({ show }) => show(mask)),
  };
}

const resolved = ({ project, node }: Side): ResolvedNode => project.resolve(node.name);
const onlyFiles = (side?: Side): Given => ({
  files: side?.project.render(resolved(side).parameters) ?? [],
  settings: null,
});

function diffOf(
  status: NodeDiff['status'],
  sides: NodeDiff['sides'],
  differences: Difference[],
  rows: EffectRow[],
): NodeDiff {
  const { name, hostname } = sides[0].node;
  const pillars = sides.map((side) => resolved(side).parameters);
  return { name, hostname, status, sides, ...comparisonOf(differences, rows, pillars) };
}

/** `formerly` is the same machine under its old name. */
export function addedNode(side: Side, differences: Differences, formerly?: Side): NodeDiff {
  const [node, given, table] = [resolved(side), onlyFiles(side), targetOf(side.project).effects];
  const added = table.added(node);
  const rows = formerly
    ? [{ ...table.renamed, steps: added.steps }, ...(changedNode(formerly, side, differences)?.effects ?? [])]
    : [...faultEffects(undefined, node), ...renderEffects([], given.files), added];
  return diffOf('added', [side], differences.between(onlyFiles(), given), rows);
}

export function removedNode(side: Side, differences: Differences, isRenamed: boolean): NodeDiff {
  const row = isRenamed
    ? { text: 'The machine goes on under its new name.' }
    : targetOf(side.project).effects.removed(resolved(side));
  return diffOf('removed', [side], differences.between(onlyFiles(side), onlyFiles()), [row]);
}

/** Undefined for a node that stays the same. */
export function changedNode(before: Side, after: Side, differences: Differences): NodeDiff | undefined {
  const [old, now] = [resolved(before), resolved(after)];
  const faults = faultEffects(old, now);
  const inputs: [Value, Value][] = [
    [old.parameters, now.parameters],
    [old.applications, now.applications],
    [before.project.sharedPillar, after.project.sharedPillar],
  ];
  if (faults.length === 0 && inputs.every((pair) => differences.values.changes(...pair).length === 0))
    return undefined;

  const table = targetOf(after.project).effects;
  // The settings of two targets have nothing in common.
  const isSameTarget = before.project.target === after.project.target;
  const givenTo = (side: Side): Given => ({
    ...onlyFiles(side),
    settings: isSameTarget ? table.settingsOf(resolved(side)) : null,
  });
  const [had, has] = [givenTo(before), givenTo(after)];
  const all = differences.between(had, has);
  const broken = [...faults, ...renderEffects(had.files, has.files)];
  if (all.length === 0 && broken.length === 0) return undefined;
  return diffOf('changed', [after, before], all, [
    ...broken,
    // The values of a node that breaks or is mended say nothing of the running one.
    ...((faults.length === 0 && table.ofNode?.(old.parameters, now.parameters)) || []),
    ...rowsFor(table, all, now),
  ]);
}
