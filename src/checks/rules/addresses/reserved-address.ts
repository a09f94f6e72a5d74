import { replaceValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { type Address, formatAddress } from '../../../net/address';
import { isMulticast } from '../../../net/special-ranges';
import { contains, formatCidr, hostRange, parseCidr, type Subnet } from '../../../net/subnet';
import { gatewaysOf, ownAddresses, vipsOf } from '../../facts/addresses';
import { addressOf } from '../../facts/interfaces';
import { bipPath, networkAround } from '../../facts/ranges';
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
      for (const own of ownAddresses(node)) {
        const what = reservedAs(own.address, own.subnet ?? networkAround(cluster, own.address)?.subnet);
        if (!what) continue;
        const message = `${formatAddress(own.address)} is ${what}, so ${node.hostname} cannot be reached on it.`;
        yield { message, path: own.path, nodes: [node], fix: takeFree(own, node.hostname) };
      }
    }
    for (const node of cluster.samples.filter((sample) => sample.isSound)) {
      const { nodes } = node.kind;
      const shared = [...vipsOf(node).map(({ path }) => path), ...gatewaysOf(node).map(({ path }) => path)];
      for (const path of shared) {
        const address = addressOf(node.value(path));
        const what =
          address === undefined ? undefined : reservedAs(address, networkAround(cluster, address)?.subnet);
        if (what)
          yield {
            message: `The ${path[0] === 'keepalived' ? 'VIP' : 'gateway'} ${node.text(path)} is ${what}, which no host can have.`,
            path,
            nodes,
          };
      }
      const text = node.text(bipPath);
      const bip = parseCidr(text);
      const what = bip && reservedAs(bip.address, bip);
      if (!text || !what) continue;
      const first = `${formatAddress(bip.first + 1n)}/${bip.prefix}`;
      yield {
        message: `Docker’s bip ${text} is ${what}, so Docker does not start.`,
        path: bipPath,
        nodes,
        fix: replaceValue(text, first, `Change it to ${first}`),
      };
    }
  },
} satisfies Rule;
