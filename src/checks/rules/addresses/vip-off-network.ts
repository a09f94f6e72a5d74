import type { CheckedNode } from '../../../findings/checked-node';
import { replaceValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { listed, suggesting } from '../../../findings/wording';
import { type Address, formatAddress } from '../../../net/address';
import { contains, formatCidr } from '../../../net/subnet';
import { dig } from '../../../yaml/value';
import { ownAddresses, vipsOf } from '../../facts/addresses';
import type { Interface } from '../../facts/interfaces';
import { hostNetworks, networkAround } from '../../facts/ranges';

export default {
  id: 'vip-off-network',
  severity: 'warning',
  explanation:
    'keepalived announces a VIP on one interface, so it must lie in that interface’s network. Where the model does not give that network, it must lie in one that some node is on.',
  example: 'parameters:\n  _param:\n    kubernetes_control_address: 10.21.0.10',

  *checkCluster(cluster) {
    const holding = (node: CheckedNode, address: Address): Interface | undefined =>
      node.interfaces.find(({ subnet }) => subnet && contains(subnet, address));

    for (const node of cluster.machines) {
      for (const { address, path, device = '', instancePath } of vipsOf(node)) {
        const carrier = node.interfaces.find(({ name }) => name === device);
        const subnet = carrier?.subnet;
        if (subnet && contains(subnet, address)) continue;
        const fitting = holding(node, address)?.name;
        const start = `The VIP ${formatAddress(address)} is outside`;
        const its = `${subnet ? `${formatCidr(subnet)}, ` : ''}the network of its interface ${device}`;

        if (fitting && (subnet || (carrier && !carrier.isDynamic && !dig(carrier.settings, 'address')))) {
          yield {
            message: `${start} ${its}, so the other nodes cannot reach it${suggesting(fitting)}`,
            path: [...instancePath, 'interface'],
            nodes: [node],
            fix: replaceValue(device, fitting, `Change it to ${fitting}`),
          };
        } else if (subnet) {
          // Where its peers are on the VIP's network, it is this node's address that is wrong.
          if (node.kind.nodes.some((peer) => holding(peer, address))) continue;
          yield { message: `${start} ${its}, so the other nodes cannot reach it.`, path, nodes: [node] };
        } else if (
          !networkAround(cluster, address) &&
          !node.kind.isApproximate &&
          ownAddresses(node).length > 0
        ) {
          const networks = listed(hostNetworks(cluster).map((network) => formatCidr(network.subnet)));
          yield {
            message: `${start} the networks of the nodes (${networks}), so they cannot reach it.`,
            path,
            nodes: [node],
          };
        }
      }
    }
  },
} satisfies Rule;
