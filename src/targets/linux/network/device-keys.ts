import { listOf } from '../../../edit/fields/field-value';
import type { Project } from '../../../project/project';
import { roleKey, type RoleKey } from '../../../spec/setting';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig, type Path, type Value } from '../../../yaml/value';
import { pillarOf } from './host-interface';

export const controlNodes = { kind: 'role', role: 'control' } as const;

/** The keys of an interface that name other devices, in a list or separated by spaces. */
export const linkKeys = `use_interfaces require_interfaces slaves master primary
  bond bridge peer ovs_bridge ovs_ports use_ovs_ports`.split(/\s+/);

export interface DeviceKey {
  readonly paths: (pillar: Value | undefined) => Path[];
  /** Names what needs the device to have an address. Such a key goes where that address goes. */
  readonly user?: string;
  /** Whether the control nodes' value applies on every Kubernetes node. */
  readonly isClusterWide?: boolean;
}

const at = (path: string) => (): Path[] => [path.split(':')];
const instances = ['keepalived', 'cluster', 'instance'];

function vipPaths(pillar: Value | undefined): Path[] {
  const paths = entriesOf(dig(pillar, ...instances)).map(([name]) => [...instances, name, 'interface']);
  // The instance may be in a layer that the model lacks.
  const isImplied = paths.length === 0 && dig(pillar, 'kubernetes', 'master') !== undefined;
  return isImplied ? [['_param', 'keepalived_vip_interface']] : paths;
}

/** The other keys that name a device. */
export const deviceKeys: readonly DeviceKey[] = [
  { paths: vipPaths, user: 'The VIP' },
  {
    paths: at('kubernetes:master:network:flannel:flanneld_options:iface'),
    user: 'Flannel, which has one interface name for all nodes,',
    isClusterWide: true,
  },
  { paths: at('kubernetes:master:network:sriov:interface') },
  { paths: at('kubernetes:pool:network:sriov:interface') },
  { paths: at('docker:host:options:bridge') },
];

/** The interface of the keepalived instance that holds the API's address. */
export function vipInterfaceKeys(project: Project): RoleKey[] {
  const pillar = pillarOf(project, controlNodes);
  const vip = textOf(dig(pillar, '_param', 'cluster_vip_address')) ?? '';
  const holders = entriesOf(dig(pillar, ...instances)).filter(([, instance]) =>
    listOf(dig(instance, 'addresses') ?? dig(instance, 'address')).includes(vip),
  );
  if (holders.length === 0) return [roleKey('control', '_param:keepalived_vip_interface')];
  return holders.map(([name]) => ({ role: 'control', path: [...instances, name, 'interface'] }));
}
