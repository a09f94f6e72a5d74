import type { Project } from '../../project/project';
import { applyEdits } from '../../reclass/files';
import { openProject, targetOf } from '../../targets/all-targets';
import type { EffectRow } from '../../targets/effects';
import { clusterEffects } from './cluster-effects';
import {
  addedNode,
  changedNode,
  type Comparison,
  comparisonOf,
  maskedChanges,
  type NodeDiff,
  removedNode,
  type Side,
} from './compare-node';
import { Differences } from './differences';
import { renderEffects, rowsFor } from './effects-of';
import { groupNodes } from './group-nodes';
import type { ClusterDiff, ModelDiff } from './model-diff';

export interface DiffOptions {
  /** Otherwise all are compared. */
  readonly cluster?: string;
  readonly revealSecrets?: boolean;
  /** Every node is a group of its own. */
  readonly isUngrouped?: boolean;
}

type Steps<T> = Generator<{ done: number; total: number }, T>;
/** A cluster in the two models. One of them may lack it. */
type Pair = readonly [before: Project | undefined, after: Project | undefined];

const selfRegistering: EffectRow = {
  text: 'Machines that register themselves change too. The model does not name them, so the commands cannot.',
  level: 'caution',
};

function* pairsOf(before: Project, after: Project, only: string | undefined): Generator<Pair> {
  // A model's only cluster is the same one, whatever it is now called.
  if (before.clusters.length < 2 && after.clusters.length < 2) {
    yield [before, after];
    return;
  }
  const latest = [before, after];
  for (const cluster of only === undefined ? new Set([...after.clusters, ...before.clusters]) : [only]) {
    const [old, now] = latest.map((project, side) =>
      project.clusters.includes(cluster)
        ? (latest[side] = project.reopen({ ...project.model, cluster }))
        : undefined,
    );
    yield [old, now];
  }
}

function sidesOf(project: Project | undefined): Map<string, Side> {
  return new Map(project?.nodes.map((node) => [node.name, { project, node }]));
}

function* compareNodes([before, after]: Pair, differences: Differences): Steps<NodeDiff[]> {
  const [had, has] = [sidesOf(before), sidesOf(after)];
  const gone = [...had.values()].filter(({ node }) => !has.has(node.name));
  const byHostname = new Map(gone.map((side) => [side.node.hostname, side]));
  const renamed = new Set<Side | undefined>();
  const nodes: NodeDiff[] = [];
  for (const [done, now] of [...has.values()].entries()) {
    yield { done, total: has.size + gone.length };
    const old = had.get(now.node.name);
    const formerly = old ? undefined : byHostname.get(now.node.hostname);
    renamed.add(formerly);
    const diff = old ? changedNode(old, now, differences) : addedNode(now, differences, formerly);
    if (diff) nodes.push(diff);
  }
  for (const [index, old] of gone.entries()) {
    yield { done: has.size + index, total: has.size + gone.length };
    nodes.push(removedNode(old, differences, renamed.has(old)));
  }
  return nodes;
}

/** What belongs to no one node. A cluster that comes or goes is told by its nodes. */
function compareWhole([before, after]: Pair, differences: Differences, notes: EffectRow[]): Comparison {
  if (!before?.nodes.length || !after?.nodes.length) return comparisonOf([], notes, []);
  const table = targetOf(after).effects;
  const [had, has] = [before, after].map((project) => targetOf(project).effects.givenToCluster?.(project));
  const all = had && has ? differences.between(had, has) : [];
  const broken = renderEffects(had?.files ?? [], has?.files ?? []);
  const pillars = [before, after].flatMap((project) =>
    project.nodes
      .filter(({ role }) => role === 'control')
      .map(({ name }) => project.resolve(name).parameters),
  );
  return comparisonOf(
    all,
    [...broken, ...clusterEffects(before, after), ...rowsFor(table, all), ...notes],
    pillars,
  );
}

const isExample = ({ sides }: NodeDiff): boolean => sides[0].node.source === 'example';

function* compareCluster(
  pair: Pair,
  { revealSecrets = false, isUngrouped }: DiffOptions,
): Steps<ClusterDiff> {
  const project = pair[1] ?? pair[0];
  const differences = new Differences();
  const all = yield* compareNodes(pair, differences);
  const machines = all.filter((node) => !isExample(node));
  const whole = compareWhole(pair, differences, all.some(isExample) ? [selfRegistering] : []);
  // An example of a machine that registers itself is shown only where no real one changes alike.
  const groups = groupNodes(all).flatMap((group) => {
    const members = group.every(isExample) ? group : group.filter((node) => !isExample(node));
    return isUngrouped ? members.map((node) => [node]) : [members];
  });
  const isRefused = [whole, ...all].some(({ effects }) => effects.some(({ level }) => level === 'refused'));
  const hasWork = machines.length > 0 || whole.differences.length > 0;
  return {
    name: project?.cluster,
    ...maskedChanges(whole, revealSecrets),
    groups: groups.flatMap(([first, ...others]) =>
      first
        ? {
            status: first.status,
            nodes: [first, ...others].map(({ name }) => name),
            ...maskedChanges(first, revealSecrets),
          }
        : [],
    ),
    leader: (project?.sampleNode('control') ?? project?.nodes[0])?.name,
    commands:
      pair[1] && hasWork && !isRefused ? targetOf(pair[1]).effects.commands(machines, whole.steps) : [],
  };
}

/** What going from one model to the other does to each node. It yields after every node. */
export function* compareModels(before: Project, after: Project, options: DiffOptions = {}): Steps<ModelDiff> {
  const clusters: ClusterDiff[] = [];
  let [allNodes, isApproximate] = [0, false];
  for (const pair of pairsOf(before, after, options.cluster)) {
    const cluster = yield* compareCluster(pair, options);
    if (cluster.groups.length + cluster.effects.length > 0) clusters.push(cluster);
    const machines = pair.flatMap((side) => side?.nodes.filter(({ source }) => source !== 'example') ?? []);
    const names = [...machines.map(({ name }) => name), ...cluster.groups.flatMap(({ nodes }) => nodes)];
    allNodes += new Set(names).size;
    isApproximate ||= pair.some((side) => side?.nodes.some(({ name }) => side.isApproximate(name)));
  }
  return {
    clusters,
    hasManyClusters: before.clusters.length > 1 || after.clusters.length > 1,
    affectedNodes: clusters.flatMap(({ groups }) => groups.flatMap(({ nodes }) => nodes)).length,
    allNodes,
    isApproximate,
  };
}

export interface EarlierState {
  /** The edits that turn the present files back into the earlier ones. */
  readonly backwards: readonly (readonly [file: string, text: string | null])[];
  readonly revealSecrets?: boolean;
}

export function compareWithEarlier(
  after: Project,
  { backwards, revealSecrets }: EarlierState,
): Steps<ModelDiff> {
  // Not built on `after`: two states that share the resolver's caches keep evicting each other.
  const before = openProject({ ...after.model, files: applyEdits(after.model.files, new Map(backwards)) });
  return compareModels(before, after, { revealSecrets });
}
