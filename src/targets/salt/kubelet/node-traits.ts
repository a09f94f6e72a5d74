import type { Draft } from '../../../edit/draft';
import type { TraitKeeper } from '../../../edit/nodes/node-traits';
import { findScopeFile } from '../../../edit/nodes/scope-file';
import type { Project } from '../../../project/project';
import type { ClusterNode, Scope } from '../../../spec/cluster-node';
import { rowsIn } from '../../../spec/setting';
import { readOwnMac, setOwnMac } from '../../linux/node-keys';
import { masterKubeletKeys } from '../keys/kubelet-keys';
import { KubeletKey } from '../nodes/kubelet-key';
import { JoinedFlag, taintsFlag } from './joined-flag';

const scopeOf = ({ name }: ClusterNode): Scope => ({ kind: 'node', node: name });

const flagsNamed = (name: string): JoinedFlag[] =>
  rowsIn(masterKubeletKeys).flatMap((row) => (row.path.at(-1) === name ? new JoinedFlag(row) : []));

const [labelFlags, taintFlags] = [flagsNamed('node-labels'), flagsNamed(taintsFlag)];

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
