import { formatAddress } from '../../../cluster/addresses/ipv4';
import { contains, formatCidr } from '../../../cluster/addresses/subnet';
import { ownAddresses, vipsOf } from '../../facts/addresses';
import { hostNetworks, networkAround } from '../../facts/ranges';
import { replaceValue } from '../../fixes/edit-entry';
import type { Rule } from '../../rule';
import { listed, suggesting } from '../../wording';

export default {
  id: 'vip-off-network',
  severity: 'warning',
  explanation:
    'keepalived announces a VIP on one interface, so it must lie in that interface’s network. Where the model does not give that network, it must lie in one that some node is on.',
  example: 'parameters:\n  _param:\n    kubernetes_control_address: 10.21.0.10',

  *checkCluster(cluster) {
    for (const node of cluster.machines) {
      for (const { address, path, device, instancePath } of vipsOf(node)) {
        const subnet = node.interfaces.find(({ name }) => name === device)?.subnet;
        const start = `The VIP ${formatAddress(address)} is outside`;
        if (subnet && !contains(subnet, address)) {
          // If it fits another interface, the interface is the likelier slip.
          const fitting = node.interfaces.find((each) => each.subnet && contains(each.subnet, address));
          const isNodeAstray =
            !fitting &&
            cluster.machines.some(
              (peer) =>
                peer.kind === node.kind &&
                peer.interfaces.some((each) => each.subnet && contains(each.subnet, address)),
            );
          if (isNodeAstray) continue;
          yield {
            message: `${start} ${formatCidr(subnet)}, the network of its interface ${device}, so the other nodes cannot reach it${suggesting(fitting?.name)}`,
            path: fitting ? [...instancePath, 'interface'] : path,
            nodes: [node],
            fix: fitting && replaceValue(device ?? '', fitting.name, `Change it to ${fitting.name}`, true),
          };
        } else if (
          !subnet &&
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
