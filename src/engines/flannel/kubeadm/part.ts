import type { PillarKey } from '../../../spec/pillar-key';
import type { KubeadmPart, PodNetwork } from '../../kubeadm-part';

/** Left alone, Flannel takes the device of the default route. All nodes get the same flag. */
function interfaceFlag(network: PodNetwork): PillarKey {
  const nodes = network.nodes();
  const device = nodes[0]?.device;
  // Of a device's IPv6 addresses the newest comes first, which may be the virtual one.
  if (device && network.range && nodes.every((node) => node.device?.value === device.value))
    return device.withValue(`--iface=${device.text()}`);
  const addresses = nodes.flatMap((node) => node.addresses).map((address) => address.replaceAll('.', '\\.'));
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
    vxlan: { label: 'VXLAN', overhead: 50, overhead6: 70 },
    wireguard: { label: 'WireGuard, encrypted', overhead: 80, overhead6: 80 },
    none: {
      label: 'None: all nodes on one subnet',
      overhead: 0,
      overhead6: 0,
      needsOneSubnet: true,
      hasFixedMtu: true,
    },
  },

  values(network) {
    const { range, range6, encapsulation, podMtu, linkMtu } = network;
    const isRouted = encapsulation.value === 'none';
    // Flannel takes the tunnel's overhead off this itself, but for VXLAN always that of IPv4.
    const mtu = encapsulation.value === 'vxlan' ? podMtu.withValue(Number(podMtu.value) + 50) : linkMtu;
    return {
      // The chart has an IPv4 range of its own unless this is empty.
      podCidr: range ?? '',
      podCidrv6: range6,
      flannel: {
        backend: isRouted ? encapsulation.withValue('host-gw') : encapsulation,
        mtu: isRouted ? undefined : mtu,
        args: ['--ip-masq', '--kube-subnet-mgr', interfaceFlag(network)],
      },
    };
  },
} satisfies KubeadmPart;
