import { ipv6Side } from '../../project/network-names';
import { address, anything, domain, integer, type Key, type Keys, list, netmask, text } from '../../spec/key';

// The parameters with which any target's model describes its cluster and its networks.

const identity = { isIdentity: true };

export const hostParameters: Keys = {
  cluster_name: text('The cluster’s folder under classes/cluster.', identity),
  cluster_domain: domain('The DNS domain of the nodes.', identity),
  rack_name: text('The rack that this node is in.', identity),
  single_address: address('This node’s address on the control network.', identity),
  single_address6: address('This node’s IPv6 address on a dual-stack control network.', identity),
  deploy_address6: address('This node’s IPv6 address on a dual-stack deploy network.', identity),
  deploy_address: address('This node’s address on the network that it is provisioned from.', identity),
  tenant_address: address('This node’s address on the tenant network.'),
};

/** A parameter such as `control_network_gateway`. */
export function networkParameter(name: string): Key | undefined {
  const [, base, fact, suffix] =
    /^(\w+)_network_(subnet|netmask|gateway|segments|vlan)(6?)$/.exec(name) ?? [];
  if (!base) return undefined;
  const network = suffix ? ipv6Side(base) : base;
  if (fact === 'subnet') return anything(`The range of the ${network} network.`);
  if (fact === 'segments')
    return list(
      `Every subnet of the ${network} network. Each node has a route to the others.`,
      anything('A subnet.'),
    );
  if (fact === 'vlan') return integer(`The VLAN id of the ${network} network.`, { range: [1, 4094] });
  if (fact === 'netmask') return netmask(`The netmask of the ${network} network.`);
  return address(`The router of the ${network} network, which interfaces and routes can refer to.`, {
    id: `${network}:gateway`,
    label: 'Gateway',
    deliberate: true,
  });
}
