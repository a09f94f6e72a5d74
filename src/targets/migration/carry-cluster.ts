import { paramReference } from '../../edit/sources';
import { formatAddress } from '../../net/address';
import { formatCidr } from '../../net/subnet';
import { addressParam } from '../../project/network-names';
import { textOf } from '../../yaml/plain';
import type { Carrier } from './carrier';

const subnetFields = { pods: 'podSubnet', services: 'serviceSubnet' };

/** The address at which the other nodes reach this one. */
export function carryNodeAddress(carrier: Carrier): string | undefined {
  const { addresses, listeners } = carrier.spec;
  const kubelet = listeners.find(({ daemon }) => daemon === 'the kubelet');
  const own =
    addresses.find(({ value }) => value === kubelet?.value) ??
    addresses.find(({ network }) => network === 'control') ??
    addresses[0];
  if (!own) return undefined;
  const text = formatAddress(own.value);
  const from = listeners.flatMap(({ daemon, value, path }) =>
    daemon === kubelet?.daemon && value === own.value ? [path] : [],
  );
  carrier.write(
    'kubeadm:node:address',
    own.network ? paramReference(addressParam(own.network)) : text,
    ...from,
  );
  return text;
}

/** The ranges and the endpoint, from the first control node. `members` are the control nodes' addresses. */
export function carryCluster(carrier: Carrier, members: ReadonlyMap<string, string>): void {
  const { ranges, api, virtualAddresses } = carrier.spec;
  for (const [kind, field] of Object.entries(subnetFields)) {
    const range = ranges.find((each) => each.kind === kind);
    if (!range) continue;
    // Calico's range is given as two parameters.
    const netmask = range.path.join(':').replace(/_network$/, '_netmask');
    carrier.set(`kubeadm:cluster:networking:${field}`, formatCidr(range.value), range.path, netmask);
  }
  carrier.write('kubeadm:endpoint:members', members);
  const address = api.address && formatAddress(api.address.value);
  const virtual = virtualAddresses.find(({ value }) => value === api.address?.value);
  const isShared = address !== undefined && ![...members.values()].includes(address);
  carrier.set('kubeadm:endpoint:balancer', virtual ? 'keepalived' : isShared ? 'external' : 'loopback');
  if (address) carrier.set('_param:kubernetes_control_address', address, api.address.path, virtual?.path);
  const port = ['haproxy', 'proxy', 'listen', 'k8s_secure', 'binds', 0, 'port'];
  if (isShared)
    carrier.set('kubeadm:endpoint:port', Number(textOf(carrier.read(port)) ?? api.port) || undefined, port);
  const routerId = virtual && [...virtual.path.slice(0, 4), 'virtual_router_id'];
  if (routerId) carrier.set('kubeadm:endpoint:routerId', Number(virtual.routerId) || undefined, routerId);
}
