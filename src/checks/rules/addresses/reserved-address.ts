import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { rangeText } from '../../../findings/wording';
import { type Address, formatAddress } from '../../../net/address';
import { isMulticast } from '../../../net/special-ranges';
import { contains, formatCidr, hostRange, type Subnet } from '../../../net/subnet';
import { subnetHolding } from '../../facts/used-networks';
import { addressFixer } from '../../fixes/next-free-address';

function reservedAs(address: Address, subnet: Subnet | undefined): string | undefined {
  if (isMulticast(address)) return 'a multicast or reserved address';
  if (!subnet || !contains(subnet, address) || contains(hostRange(subnet), address)) return undefined;
  return `the ${address === subnet.first ? 'network' : 'broadcast'} address of ${formatCidr(subnet)}`;
}

export default {
  id: 'reserved-address',
  severity: 'error',
  explanation:
    'The first and the last address of a network belong to no host. That goes for a gateway, a VIP and Docker’s bip too.',
  example: 'parameters:\n  docker:\n    host:\n      options:\n        bip: 172.31.255.0/24',

  *checkCluster(cluster) {
    const takeFree = addressFixer(cluster);
    for (const node of cluster.machines) {
      for (const own of node.spec.addresses) {
        const what = reservedAs(own.value, own.subnet ?? subnetHolding(cluster, own.value));
        if (!what) continue;
        const message = `${formatAddress(own.value)} is ${what}, so ${node.hostname} cannot be reached on it.`;
        yield { message, path: own.path, nodes: [node], fix: takeFree(own, node.hostname) };
      }
    }
    for (const { spec, kind } of cluster.samples.filter(({ isSound }) => isSound)) {
      const { nodes } = kind;
      for (const [name, shared] of Object.entries({ VIP: spec.virtualAddresses, gateway: spec.gateways })) {
        for (const { value, path } of shared) {
          const what = reservedAs(value, subnetHolding(cluster, value));
          if (what)
            yield {
              message: `The ${name} ${formatAddress(value)} is ${what}, which no host can have.`,
              path,
              nodes,
            };
        }
      }
      const bridge = spec.ranges.find((range) => range.kind === 'bridge');
      const what = bridge && reservedAs(bridge.value.address, bridge.value);
      if (!bridge || !what) continue;
      const { value, path } = bridge;
      const message = `Docker’s bip ${rangeText(value)} is ${what}, so Docker does not start.`;
      const fix = changeValue(rangeText(value), rangeText({ ...value, address: value.first + 1n }));
      yield { message, path, nodes, fix };
    }
  },
} satisfies Rule;
