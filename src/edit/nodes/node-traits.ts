import type { ClusterNode } from '../../spec/cluster-node';
import { formats } from '../../spec/formats';
import type { Change, Draft } from '../draft';
import { namesOrCount, quoted } from '../names';
import { Refusal } from '../outcome';
import { requireNode } from '../sources';
import type { EditableProject } from '../target';
import { dropEmptyScopeFile, nodeClassFiles } from './scope-file';

/** What one node has of its own, and not from its role, rack or group. */
export interface NodeTraits {
  /** That by which its first NIC is found. Empty where there is none. */
  readonly mac: string;
  /** Each as `key=value`. */
  readonly labels: readonly string[];
  /** Each as `key=value:Effect`. */
  readonly taints: readonly string[];
}

/** Where a target keeps them. */
export interface TraitKeeper {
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

export function traitsOf(project: EditableProject, node: ClusterNode): NodeTraits {
  return project.target.traits.read(project, node);
}

/** Why a node cannot have these, if it cannot. */
export function traitProblem({ mac, labels = [], taints = [] }: Partial<NodeTraits>): string | undefined {
  const lists = [
    ['mac', mac ? [mac] : []],
    ['label', labels],
    ['taint', taints],
  ] as const;
  for (const [format, items] of lists) {
    const names = items.map((item) => item.replace(/=[^:]*/, ''));
    for (const [index, item] of items.entries()) {
      const isRepeat = names.indexOf(names[index] ?? '') < index;
      const problem = formats[format](item) ?? (isRepeat && `There is such a ${format} already.`);
      if (problem) return `${quoted(item)}: ${problem}`;
    }
  }
  return undefined;
}

/** The traits that differ from those that the node has. Order does not count. */
export function changedTraits(project: EditableProject, update: TraitUpdate): Partial<NodeTraits> {
  const own = traitsOf(project, requireNode(project, update.node));
  const text = (value: string | readonly string[]): string =>
    typeof value === 'string'
      ? value.toLowerCase()
      : value
          .map((item) => item.replace(/=$/, ''))
          .sort()
          .join();
  return Object.fromEntries(
    (['mac', 'labels', 'taints'] as const).flatMap((name) => {
      const wanted = update[name];
      return wanted === undefined || text(wanted) === text(own[name]) ? [] : [[name, wanted]];
    }),
  );
}

/** Replaces nodes' own MAC addresses, labels and taints. What an update leaves out stays. */
export const setNodeTraits: Change<{ readonly nodes: readonly TraitUpdate[] }> = (draft, { nodes }) => {
  const changes = nodes
    .map((update) => ({ name: update.node, traits: changedTraits(draft.project, update) }))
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
