import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { compareAddresses, formatAddress } from '../../../net/address';
import { contains, formatCidr, parseCidr, type Subnet, subnetAround } from '../../../net/subnet';
import { gatewaysOf, type OwnAddress, ownAddresses } from '../../facts/addresses';

interface Member extends OwnAddress {
  readonly node: CheckedNode;
}

/** The network that most of the members are on, where the model does not declare one. */
function usualSubnet(members: readonly Member[]): Subnet | undefined {
  const around = ({ address, subnet }: Member): Subnet => subnet ?? subnetAround(address, 24);
  const middle = members.toSorted((a, b) => compareAddresses(a.address, b.address))[members.length >> 1];
  const subnet = middle && around(middle);
  const others = members
    .filter((member) => !subnet || !contains(subnet, member.address))
    .map((member) => around(member).first);
  // Several nodes together on another network are a rack of their own.
  const isOneNetwork = new Set(others).size === others.length && members.length > 2 * others.length;
  return isOneNetwork ? subnet : undefined;
}

export default {
  id: 'address-off-network',
  severity: 'warning',
  explanation:
    'A node’s address on the control, deploy or another network should lie in that network, as NAME_network_subnet or the other Kubernetes nodes give it. A node that has a router on its own network is taken to be in another rack.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    single_address: 10.21.0.21',

  *checkCluster({ machines }) {
    const byNetwork = new Map<string, Member[]>();
    for (const node of machines.filter(({ listing }) => ['control', 'compute'].includes(listing.role))) {
      for (const own of ownAddresses(node)) {
        if (own.network && !byNetwork.get(own.network)?.push({ ...own, node }))
          byNetwork.set(own.network, [{ ...own, node }]);
      }
    }
    for (const [network, members] of byNetwork) {
      const path = ['_param', `${network}_network_subnet`];
      const declared = parseCidr(members[0]?.node.text(path));
      const subnet = declared ?? usualSubnet(members);
      if (!subnet) continue;
      const isRouted = ({ node, subnet: own }: Member): boolean =>
        gatewaysOf(node).some(({ address, route }) => route === undefined && own && contains(own, address));
      const astray = members.filter((member) => !contains(subnet, member.address) && !isRouted(member));
      if (astray.length === members.length && astray.length > 1) {
        const message = `No node’s ${network} address lies in the ${network} network ${formatCidr(subnet)}, so new nodes would be put on another network than these.`;
        yield { message, path, nodes: astray.map(({ node }) => node) };
        continue;
      }
      for (const { node, address, path: own } of astray) {
        const message = `${formatAddress(address)} is outside the ${network} network ${formatCidr(subnet)}, so ${node.hostname} cannot reach the other nodes on it.`;
        yield { message, path: own, nodes: [node] };
      }
    }
  },
} satisfies Rule;
