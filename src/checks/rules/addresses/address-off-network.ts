import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { compareAddresses, formatAddress } from '../../../net/address';
import { contains, formatCidr, type Subnet, usualSubnet } from '../../../net/subnet';
import { runsKubelet } from '../../../spec/cluster-node';
import { groupBy } from '../../../spec/group-by';
import type { OwnAddress } from '../../../spec/node-spec';

interface NodeAddress extends OwnAddress {
  readonly node: CheckedNode;
}

/** The network that most of the members are on, where the model does not declare one. */
function commonSubnet(members: readonly NodeAddress[]): Subnet | undefined {
  const around = ({ value, subnet }: NodeAddress): Subnet => subnet ?? usualSubnet(value);
  const middle = members.toSorted((a, b) => compareAddresses(a.value, b.value))[members.length >> 1];
  const subnet = middle && around(middle);
  const others = members.flatMap((member) =>
    subnet && contains(subnet, member.value) ? [] : around(member).first,
  );
  // Several nodes together on another network are a rack of their own.
  const isOneNetwork = new Set(others).size === others.length && members.length > 2 * others.length;
  return isOneNetwork ? subnet : undefined;
}

function isRouted({ node, subnet }: NodeAddress): boolean {
  return node.spec.gateways.some(
    ({ value, route }) => route === undefined && subnet && contains(subnet, value),
  );
}

export default {
  id: 'address-off-network',
  severity: 'warning',
  explanation:
    'A node’s address on the control, deploy or another network should lie in that network, as its NAME_network_subnet or the other Kubernetes nodes give it. A node that has a router on its own network is taken to be in another rack.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    single_address: 10.21.0.21',

  *checkCluster({ machines }) {
    const addresses = machines
      .filter(({ listing }) => runsKubelet(listing))
      .flatMap((node) => node.spec.addresses.map((own) => ({ node, ...own })));
    const segmentOf = ({ node, network }: NodeAddress): string =>
      `${network} ${node.spec.statedSubnets.get(network ?? '')?.value.first}`;
    for (const members of groupBy(addresses, segmentOf).values()) {
      const [{ network }] = members;
      if (network === undefined) continue;
      const stated = members[0].node.spec.statedSubnets.get(network);
      const subnet = stated?.value ?? commonSubnet(members);
      if (!subnet) continue;
      const astray = members.filter((member) => !contains(subnet, member.value) && !isRouted(member));
      if (astray.length === members.length && astray.length > 1) {
        const message = `No node’s ${network} address lies in the ${network} network ${formatCidr(subnet)}, so new nodes would be put on another network than these.`;
        yield { message, path: stated?.path, nodes: astray.map(({ node }) => node) };
        continue;
      }
      for (const { node, value, path } of astray) {
        const message = `${formatAddress(value)} is outside the ${network} network ${formatCidr(subnet)}, so ${node.hostname} cannot reach the other nodes on it.`;
        yield { message, path, nodes: [node] };
      }
    }
  },
} satisfies Rule;
