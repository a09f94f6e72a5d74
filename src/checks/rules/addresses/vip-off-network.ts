import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { listed, suggesting } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { contains, formatCidr } from '../../../net/subnet';
import { addressingFor, interfaceReaching } from '../../../spec/interface';
import { splitAddresses } from '../../facts/split-addresses';
import { subnetHolding, usedNetworks } from '../../facts/used-networks';

export default {
  id: 'vip-off-network',
  severity: 'warning',
  explanation:
    'keepalived announces a VIP on one interface, so it must lie in that interface’s network. Where the model does not give that network, it must lie in one that some node is on. For kubeadm this is an error.',
  example: 'parameters:\n  _param:\n    kubernetes_control_address: 10.21.0.10',

  *checkCluster(cluster) {
    for (const node of cluster.machines) {
      const { spec, kind } = node;
      for (const { value, path, device } of spec.virtualAddresses) {
        if (splitAddresses(cluster).has(value)) continue;
        const carrier = spec.interfaces.find(({ name }) => name === device?.value);
        const subnet = carrier && addressingFor(carrier, value).subnet?.value;
        if (subnet && contains(subnet, value)) continue;
        const fitting = interfaceReaching(spec.interfaces, value)?.name;
        const isBare = carrier && !carrier.isDynamic && !carrier.addressText;
        const start = `The VIP ${formatAddress(value)} is outside`;
        const outside = `${start} ${subnet ? `${formatCidr(subnet)}, ` : ''}the network of its interface ${carrier?.name}, so the other nodes cannot reach it`;

        if (device && fitting && (subnet || isBare)) {
          const fix = changeValue(device.value, fitting);
          yield { message: outside + suggesting(fitting), path: device.path, nodes: [node], fix };
        } else if (subnet) {
          // Where its peers are on the VIP's network, it is this node's address that is wrong.
          if (kind.nodes.some((peer) => interfaceReaching(peer.spec.interfaces, value))) continue;
          yield { message: `${outside}.`, path, nodes: [node] };
        } else if (!subnetHolding(cluster, value) && !kind.isApproximate && spec.addresses.length > 0) {
          const networks = listed(usedNetworks(cluster).map((network) => formatCidr(network.subnet)));
          const message = `${start} the networks of the nodes (${networks}), so they cannot reach it.`;
          yield { message, path, nodes: [node] };
        }
      }
    }
  },
} satisfies Rule;
