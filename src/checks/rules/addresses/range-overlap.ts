import { CheckedNode } from '../../../findings/checked-node';
import type { ClusterProblem, Rule } from '../../../findings/rule';
import { listed, rangeNames, rangeText } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { contains, formatCidr, overlaps } from '../../../net/subnet';
import type { Interface } from '../../../spec/interface';
import type { NodeSpec, ServingRange } from '../../../spec/node-spec';
import { usedNetworks } from '../../facts/used-networks';

// From the hardest to move to the easiest.
const effects = {
  services: 'services may get addresses that are in use there',
  pods: 'pods may get addresses that are in use there',
  public: 'services may get public addresses that are in use there',
  bridge: 'the node sends traffic for those addresses to docker0',
};

const order = Object.keys(effects);
const nameOf = ({ kind, value }: ServingRange): string => `${rangeNames[kind]} ${rangeText(value)}`;

const linksOf = ({ interfaces }: NodeSpec): Interface[] =>
  interfaces.flatMap((device) => (device.ipv6 ? [device, { ...device, ...device.ipv6 }] : device));

function* interfaceOverlaps({ spec, kind }: CheckedNode): Generator<ClusterProblem> {
  const links = linksOf(spec);
  for (const [index, { subnet, name, address, isEnabled }] of links.entries()) {
    if (!address || !subnet || !isEnabled || name.includes(':')) continue;
    const other = links
      .slice(0, index)
      .find(
        (each) =>
          each.subnet && each.address?.value !== address.value && overlaps(each.subnet.value, subnet.value),
      );
    if (!other?.subnet || !other.isEnabled) continue;
    yield {
      message: `The network ${formatCidr(subnet.value)} of ${name} overlaps ${formatCidr(other.subnet.value)} of ${other.name}, so replies may leave by the wrong interface.`,
      path: subnet.value.prefix < other.subnet.value.prefix ? subnet.path : address.path,
      nodes: kind.nodes.filter(
        (peer) => linksOf(peer.spec)[index]?.subnet?.value.first === subnet.value.first,
      ),
    };
  }
}

export default {
  id: 'range-overlap',
  severity: 'warning',
  explanation:
    'The networks of the hosts, the pod range, the service range and Docker’s bridge must be apart. A network whose netmask the model does not give counts only with the addresses in use.',
  example: 'parameters:\n  _param:\n    calico_private_network: 10.254.0.0',

  *checkCluster(cluster) {
    const sound = cluster.samples.filter((node) => node.isSound);
    const control = sound.find((node) => node.listing.role === 'control');
    for (const node of sound) {
      const rivals = (node.listing.role === 'control' ? node : control)?.spec.ranges ?? [];
      // Docker moves its default bridge out of the way.
      for (const range of node.spec.ranges.filter(({ isDefault }) => !isDefault)) {
        const overlap = (what: string, cause: string): ClusterProblem => ({
          message: `The ${nameOf(range)} overlaps ${what}, so ${effects[range.kind]}.`,
          path: range.path,
          part: (piece) => /[.:]/.test(piece),
          nodes: node.kind.nodes,
          cause,
        });
        // Each pair is told once, on the range that is easier to move.
        for (const other of rivals.filter(({ kind }) => order.indexOf(kind) < order.indexOf(range.kind))) {
          if (!overlaps(other.value, range.value)) continue;
          yield { ...overlap(`the ${nameOf(other)}`, rangeNames[other.kind]), related: [other.path] };
        }
        const networks = usedNetworks(cluster).filter(({ isAssumed, addresses, subnet }) =>
          isAssumed
            ? addresses.some((address) => contains(range.value, address))
            : overlaps(subnet, range.value),
        );
        const names = networks.map(({ label, subnet }) => `${label} ${formatCidr(subnet)}`);
        // A name for a service's address is in order, but none for a pod's.
        const host = node.spec.hostEntries.find(
          ({ address }) => range.kind === 'pods' && address && contains(range.value, address.value),
        );
        if (names.length > 0) yield overlap(listed(names), 'hosts');
        else if (host?.address)
          yield overlap(`the host ${host.names[0] ?? ''} at ${formatAddress(host.address.value)}`, 'hosts');
      }
      yield* interfaceOverlaps(node);
    }
  },
} satisfies Rule;
