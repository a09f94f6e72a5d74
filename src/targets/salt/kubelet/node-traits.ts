import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { TraitKeeper } from '../../../edit/traits/node-traits';
import { findScopeFile } from '../../../edit/nodes/scope-file';
import type { Project } from '../../../project/project';
import type { ClusterNode, Scope } from '../../../spec/cluster-node';
import { rowsIn } from '../../../spec/setting';
import { dig } from '../../../yaml/value';
import { readOwnMac, setOwnMac } from '../../linux/node-keys';
import { masterKubeletKeys } from '../keys/kubelet-keys';
import { KubeletKey } from '../nodes/kubelet-key';
import { JoinedFlag, taintsFlag } from './joined-flag';

const labelsFlag = 'node-labels';

const scopeOf = ({ name }: ClusterNode): Scope => ({ kind: 'node', node: name });

const flagsNamed = (name: string): JoinedFlag[] =>
  rowsIn(masterKubeletKeys).flatMap((row) => (row.path.at(-1) === name ? new JoinedFlag(row) : []));

const [labelFlags, taintFlags] = [flagsNamed(labelsFlag), flagsNamed(taintsFlag)];

function ownItems(project: Project, node: ClusterNode, flags: readonly JoinedFlag[]): string[] {
  const scope = scopeOf(node);
  return findScopeFile(project, scope) ? flags.flatMap((flag) => flag.ownItems(project, scope)) : [];
}

/** Gives the control nodes of a rack a flag that its class was given by hand. */
export function repeatRackFlag(draft: Draft, rack: string, name: string): void {
  const scope = { kind: 'rack', rack } as const;
  KubeletKey.flag(name).repeat(draft, scope, draft.project);
  for (const flag of [...labelFlags, ...taintFlags]) flag.change(draft, scope, (items) => items);
}

/** The formula cannot find a NIC by its MAC address, so that key is kept and has a finding. */
export const saltTraits: TraitKeeper = {
  marksIn(pillar) {
    const itemsOf = (name: string): string[] =>
      displayText(dig(pillar, ...KubeletKey.flag(name).pool.path))
        .split(',')
        .filter(Boolean);
    return { labels: itemsOf(labelsFlag), taints: itemsOf(taintsFlag) };
  },

  writeGroup(draft, group, { labels, taints }) {
    for (const [name, items] of [
      [labelsFlag, labels],
      [taintsFlag, taints],
    ] as const) {
      if (items.length === 0) continue;
      const narrower = KubeletKey.flag(name).overriders(draft.project, { kind: 'role', role: 'compute' });
      const rack = narrower.find(({ scope }) => scope.kind === 'rack');
      if (rack)
        draft.note(
          `The group ${group} would replace the ${name} of ${rack.who}, so each of its nodes has ${items.join(', ')}.`,
        );
      else for (const flag of flagsNamed(name)) flag.setOwnItems(draft, { kind: 'group', group }, items);
    }
  },

  followMove(draft, before, node) {
    if (!findScopeFile(before, scopeOf(node))) return;
    for (const flag of [...labelFlags, ...taintFlags]) flag.carryDown(draft, before, scopeOf(node));
  },

  read: (project, node) => ({
    mac: readOwnMac(project, node),
    labels: ownItems(project, node, labelFlags),
    taints: ownItems(project, node, taintFlags),
  }),

  write(draft, project, node, file, { mac, labels, taints }) {
    if (mac !== undefined) setOwnMac(draft, project, node, file, mac);
    if (labels) for (const flag of labelFlags) flag.setOwnItems(draft, scopeOf(node), labels);
    if (taints) for (const flag of taintFlags) flag.setOwnItems(draft, scopeOf(node), taints);
  },
};
