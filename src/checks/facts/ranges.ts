import type { CheckedNode } from '../../findings/checked-node';
import type { CheckedCluster } from '../../findings/rule';
import type { Address } from '../../net/address';
import { type Cidr, contains, parseCidr, type Subnet, usualSubnet } from '../../net/subnet';
import { type EngineInUse, enginesIn } from '../../targets/salt/engines-in-use';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Path } from '../../yaml/value';
import { ownAddresses } from './addresses';
import { enginesOf, networkPath, rolesOf } from './engines';
import { addressOf } from './interfaces';

/** A range that Kubernetes or Docker hands out addresses from. */
export interface ServingRange {
  readonly kind: 'pod range' | 'service range' | 'public range' | 'Docker bridge';
  readonly cidr: Cidr;
  readonly text: string;
  readonly path: Path;
}

export interface HostNetwork {
  readonly label: string;
  readonly subnet: Subnet;
  /** No netmask is known, so `subnet` is the /24 around the addresses in use. */
  isAssumed: boolean;
  readonly addresses: Address[];
}

export const serviceRangePath = ['kubernetes', 'master', 'service_addresses'];
export const bipPath = ['docker', 'host', 'options', 'bip'];
export const etcdSetupPath = ['etcd', 'server', 'setup'];

/** The formula has no key for it, so it is wherever models keep it. */
function calicoRanges(node: CheckedNode): [Path, string | undefined][] {
  const param = ['_param', 'calico_private_network'];
  const flat = [...networkPath('master'), 'private_ip_range'];
  const stored = entriesOf(node.value(etcdSetupPath)).map(([name, entry]): [Path, string | undefined] => [
    [...etcdSetupPath, name, 'value'],
    /"cidr": *"([^"]+)"/.exec(textOf(dig(entry, 'value')) ?? '')?.[1],
  ]);
  const prefix = node.text(['_param', 'calico_private_netmask']);
  return [[param, `${node.text(param)}/${prefix}`], [flat, node.text(flat)], ...stored];
}

export function servingRanges(node: CheckedNode): ServingRange[] {
  const ranges: ServingRange[] = [];
  const add = (kind: ServingRange['kind'], path: Path, text = node.text(path)): void => {
    const cidr = parseCidr(text);
    const isKnown = ranges.some((range) => range.kind === kind && range.text === text);
    if (cidr && text && !isKnown) ranges.push({ kind, cidr, text, path });
  };
  const network = networkPath('master');
  // On a stand-in, the engine may show only in the keys that the cluster sets for it.
  const isOn = ({ engine }: EngineInUse): boolean =>
    node.kind.isApproximate || enginesOf(node, 'master').some((name) => engine.startsWith(name));
  for (const { engine, under } of rolesOf(node).includes('master')
    ? enginesIn(node.pillar).filter(isOn)
    : []) {
    const home = [...network, ...under];
    if (engine === 'calico') for (const [path, text] of calicoRanges(node)) add('pod range', path, text);
    else add('pod range', [...home, engine === 'opencontrail4' ? 'pod_subnets' : 'private_ip_range']);
    if (engine.startsWith('opencontrail')) add('public range', [...home, 'public_ip_range']);
  }
  add('service range', serviceRangePath);
  add('Docker bridge', bipPath);
  return ranges;
}

const networksByCluster = new WeakMap<readonly CheckedNode[], HostNetwork[]>();

function readHostNetworks(machines: readonly CheckedNode[]): HostNetwork[] {
  const networks = new Map<bigint, HostNetwork>();
  // The Salt master comes first, and often has one address for both networks, so the others name them.
  for (const node of machines.toReversed()) {
    const master = addressOf(node.value(['_param', 'infra_config_deploy_address']));
    const known = ownAddresses(node);
    // The Salt master's own deploy address is often on no interface that the model describes.
    const deploy =
      node.listing.role === 'master' &&
      master !== undefined &&
      known.every(({ address }) => address !== master)
        ? [{ address: master, subnet: undefined, network: 'deploy', device: undefined }]
        : [];
    for (const { address, subnet: given, network, device } of [...known, ...deploy]) {
      const subnet = given ?? usualSubnet(address);
      const id = subnet.first * 256n + BigInt(subnet.prefix);
      let found = networks.get(id);
      if (!found) {
        const name = address === master ? 'deploy' : network;
        const usual = name ? `the ${name} network` : `the network of ${device}`;
        const isMastersAlone =
          address === master && [...networks.values()].some((other) => other.label === usual);
        const label = isMastersAlone ? 'the Salt master’s deploy network' : usual;
        networks.set(id, (found = { label, subnet, isAssumed: !given, addresses: [] }));
      }
      found.addresses.push(address);
      if (given) found.isAssumed = false;
    }
  }
  return [...networks.values()];
}

/** The networks that the nodes have addresses on. */
export function hostNetworks({ machines }: CheckedCluster): HostNetwork[] {
  const networks = networksByCluster.get(machines) ?? readHostNetworks(machines);
  networksByCluster.set(machines, networks);
  return networks;
}

/** The network that holds an address: one whose netmask is known, where there is one. */
export function networkAround(cluster: CheckedCluster, address: Address): HostNetwork | undefined {
  const around = hostNetworks(cluster).filter(({ subnet }) => contains(subnet, address));
  return around.find(({ isAssumed }) => !isAssumed) ?? around[0];
}
