import { entriesOf, textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { listOf } from '../fields/field-value';
import { readField } from '../fields/read-field';
import { target, type Target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import type { Project } from '../project';
import { interfacesOf, pillarOf } from './host-interface';

export const controlNodes: Scope = { kind: 'role', role: 'control' };

/** The interface of the keepalived instance that holds the API's address. */
export function vipInterfaceTargets(project: Project): Target[] {
  const pillar = pillarOf(project, controlNodes);
  const vip = textOf(dig(pillar, '_param', 'cluster_vip_address')) ?? '';
  const holders = entriesOf(dig(pillar, 'keepalived', 'cluster', 'instance')).filter(([, instance]) =>
    listOf(dig(instance, 'addresses') ?? dig(instance, 'address')).includes(vip),
  );
  if (holders.length === 0) return [target('control', '_param:keepalived_vip_interface')];
  return holders.map(([name]) => target('control', 'keepalived:cluster:instance', name, 'interface'));
}

/** Has the VIP go with an address that has moved to another device, on the control nodes that this reached. */
export function followVipInterface(draft: Draft, scope: Scope, from: string, to: string): void {
  const { project } = draft;
  const reached = scope.kind === 'node' ? scope : controlNodes;
  const interfaces = interfacesOf(project, reached);
  const hasAddress = (name: string): boolean =>
    interfaces.some((each) => each.name === name && dig(each.settings, 'address') !== undefined);
  const targets = vipInterfaceTargets(project);
  if (readField(project, reached, targets).value !== from || hasAddress(from) || !hasAddress(to)) return;
  writeField(draft, scope.kind === 'node' ? scope : { kind: 'cluster' }, targets, to);
}
