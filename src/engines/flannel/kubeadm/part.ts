import type { PillarKey } from '../../../spec/pillar-key';
import type { KubeadmPart, PodNetwork } from '../../kubeadm-part';

/** Left alone, Flannel takes the device of the default route. All nodes get the same flag. */
function interfaceFlag(network: PodNetwork): PillarKey {
  const nodes = network.nodes();
  const device = nodes[0]?.device;
  if (device && nodes.every((node) => node.device?.value === device.value))
    return device.withValue(`--iface=${device.text()}`);
  const addresses = nodes.map(({ address }) => address.replaceAll('.', '\\.'));
  return network.nodeAddress.withValue(`--iface-regex=^(${addresses.join('|')})$`);
}

export default {
  source: {
    repository: 'https://flannel-io.github.io/flannel',
    chart: 'flannel',
    version: 'v0.28.9',
    namespace: 'kube-flannel',
    podSecurity: 'privileged',
  },
  images: ['ghcr.io/flannel-io/flannel:v0.28.9', 'ghcr.io/flannel-io/flannel-cni-plugin:v1.9.1-flannel3'],
  encapsulations: {
    vxlan: { label: 'VXLAN', overhead: 50 },
    wireguard: { label: 'WireGuard, encrypted', overhead: 80 },
    none: { label: 'None: all nodes on one subnet', overhead: 0, needsOneSubnet: true, hasFixedMtu: true },
  },

  values(network) {
    const { range, encapsulation, linkMtu } = network;
    const isRouted = encapsulation.value === 'none';
    return {
      podCidr: range,
      flannel: {
        backend: isRouted ? encapsulation.withValue('host-gw') : encapsulation,
        // Flannel takes the tunnel's overhead off this itself.
        mtu: isRouted ? undefined : linkMtu,
        args: ['--ip-masq', '--kube-subnet-mgr', interfaceFlag(network)],
      },
    };
  },
} satisfies KubeadmPart;
