import type { ClusterNode, Scope } from '../../spec/cluster-node';
import { formats } from '../../spec/formats';
import type { Mapping } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { ScopedModel } from '../fields/scoped-model';
import { namesOrCount, quoted } from '../names';
import { Refusal } from '../outcome';
import { requireNode } from '../sources';
import type { EditableProject } from '../target';
import { dropEmptyScopeFile, nodeClassFiles } from '../nodes/scope-file';

export interface Marks {
  /** Each as `key=value`. */
  readonly labels: readonly string[];
  /** Each as `key=value:Effect`. */
  readonly taints: readonly string[];
}

export const markKinds = ['labels', 'taints'] as const;

/** What sets one node apart from the others of its role and rack. */
export interface NodeTraits extends Marks {
  /** That by which its first NIC is found. Empty where there is none. */
  readonly mac: string;
}

/** Where a target keeps them. */
export interface TraitKeeper {
  /** All that a compute node has, from whichever class. */
  marksIn(pillar: Mapping): Marks;
  /** Adds to what a new group inherits. */
  writeGroup(draft: Draft, group: string, marks: Marks): void;
  /** After a node has changed its rack or group, where its own class repeats what those give. */
  followMove?(draft: Draft, before: EditableProject, node: ClusterNode): void;
  /** The node's own, without its group's. */
  read(project: EditableProject, node: ClusterNode): NodeTraits;
  /** `file` is the node's own class, which `project` has already. */
  write(
    draft: Draft,
    project: EditableProject,
    node: ClusterNode,
    file: string,
    traits: Partial<NodeTraits>,
  ): void;
}

interface TraitUpdate extends Partial<NodeTraits> {
  readonly node: string;
}

const markName = (item: string): string => item.replace(/=[^:]*/, '');
const plain = (item: string): string => item.replace(/=(?=:|$)/, '');
const without = (items: readonly string[], others: readonly string[]): string[] =>
  items.filter((item) => !others.map(plain).includes(plain(item)));
const notNamedIn = (names: readonly string[], items: readonly string[]): string[] =>
  items.filter((item) => !names.map(markName).includes(markName(item)));

/** What a group adds to the compute role's labels and taints. */
export function groupMarks(project: EditableProject, group: string): Marks {
  const marksOf = (scope: Scope): Marks =>
    project.target.traits.marksIn(
      ScopedModel.of(project, scope).representatives[0]?.node.parameters ?? new Map(),
    );
  const [own, usual] = [marksOf({ kind: 'group', group }), marksOf({ kind: 'role', role: 'compute' })];
  return { labels: without(own.labels, usual.labels), taints: without(own.taints, usual.taints) };
}

/** Less any that the node's own class replaces or takes away. */
function marksFromGroup(project: EditableProject, { name, group }: ClusterNode): Marks {
  const given = group === undefined ? { labels: [], taints: [] } : groupMarks(project, group);
  if (given.labels.length + given.taints.length === 0) return given;
  const { labels, taints } = project.target.traits.marksIn(project.resolve(name).parameters);
  return {
    labels: given.labels.filter((item) => labels.includes(item)),
    taints: given.taints.filter((item) => taints.includes(item)),
  };
}

/** A node's own traits, after its group's. */
export function traitsOf(project: EditableProject, node: ClusterNode): NodeTraits {
  const [own, shared] = [project.target.traits.read(project, node), marksFromGroup(project, node)];
  return { ...own, ...afterShared(own, shared) };
}

/** Why a node cannot have these, if it cannot. */
export function traitProblem({ mac, labels = [], taints = [] }: Partial<NodeTraits>): string | undefined {
  const lists = [
    ['mac', mac ? [mac] : []],
    ['label', labels],
    ['taint', taints],
  ] as const;
  for (const [format, items] of lists) {
    const names = items.map(markName);
    for (const [index, item] of items.entries()) {
      const isRepeat = names.indexOf(names[index] ?? '') < index;
      const problem = formats[format](item) ?? (isRepeat && `There is such a ${format} already.`);
      if (problem) return `${quoted(item)}: ${problem}`;
    }
  }
  return undefined;
}

/** Those of `wanted` that differ from `present`. Order does not count. */
function differing(present: NodeTraits, wanted: Partial<NodeTraits>): Partial<NodeTraits> {
  const text = (value: string | readonly string[]): string =>
    typeof value === 'string' ? value.toLowerCase() : value.map(plain).sort().join();
  return Object.fromEntries(
    (['mac', ...markKinds] as const).flatMap((name) => {
      const value = wanted[name];
      return value === undefined || text(value) === text(present[name]) ? [] : [[name, value]];
    }),
  );
}

function mapMarks(
  traits: Partial<NodeTraits>,
  map: (items: readonly string[], kind: keyof Marks) => string[],
): Partial<NodeTraits> {
  const { labels, taints } = traits;
  return { ...traits, labels: labels && map(labels, 'labels'), taints: taints && map(taints, 'taints') };
}

/** Each list, after those of the group's marks that it does not replace. */
function afterShared(traits: Partial<NodeTraits>, shared: Marks): Partial<NodeTraits> {
  return mapMarks(traits, (items, kind) => [...notNamedIn(items, shared[kind]), ...items]);
}

/** The traits that would change a node. Its group's labels and taints stay, whether they are listed or not. */
export function changedTraits(
  project: EditableProject,
  node: ClusterNode,
  asked: Partial<NodeTraits>,
): Partial<NodeTraits> {
  const whole = afterShared(asked, marksFromGroup(project, node));
  const changed = differing(traitsOf(project, node), whole);
  return Object.fromEntries(Object.entries(asked).filter(([name]) => name in changed));
}

/** The labels and taints that a node has from its group, and that a list of its own leaves out. */
export function unlistedMarks(
  project: EditableProject,
  node: ClusterNode,
  asked: Partial<NodeTraits>,
): string[] {
  const shared = marksFromGroup(project, node);
  return markKinds.flatMap((kind) => notNamedIn(asked[kind] ?? shared[kind], shared[kind]));
}

function ownChanges(project: EditableProject, update: TraitUpdate): Partial<NodeTraits> {
  const node = requireNode(project, update.node);
  const shared = marksFromGroup(project, node);
  const own = mapMarks(update, (items, kind) => without(items, shared[kind]));
  return differing(project.target.traits.read(project, node), own);
}

/** Replaces nodes' own MAC addresses, labels and taints. What an update leaves out stays, and so does what their groups give. */
export const setNodeTraits: Change<{ readonly nodes: readonly TraitUpdate[] }> = (draft, { nodes }) => {
  const changes = nodes
    .map((update) => ({ name: update.node, traits: ownChanges(draft.project, update) }))
    .filter(({ traits }) => Object.keys(traits).length > 0);
  for (const { name, traits } of changes) {
    const problem = traitProblem(traits);
    if (problem) throw new Refusal(`${name}: ${problem}`);
  }
  const names = changes.map(({ name }) => name);
  const files = nodeClassFiles(draft, names);
  const { project } = draft;
  changes.forEach(({ name, traits }, index) =>
    project.target.traits.write(draft, project, requireNode(project, name), files[index] ?? '', traits),
  );
  for (const { name, traits } of changes) {
    if (Object.values(traits).every(({ length }) => length === 0))
      dropEmptyScopeFile(draft, { kind: 'node', node: name });
  }
  return `Change the labels, taints or MAC address of ${namesOrCount(names)}`;
};
