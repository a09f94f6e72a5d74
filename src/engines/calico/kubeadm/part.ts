import type { KubeadmPart } from '../../kubeadm-part';
import { bgp } from './bgp';

const modes: Readonly<Record<string, string>> = {
  vxlan: 'VXLAN',
  'vxlan-cross-subnet': 'VXLANCrossSubnet',
  ipip: 'IPIP',
  'ipip-cross-subnet': 'IPIPCrossSubnet',
  none: 'None',
};

export default {
  source: {
    repository: 'https://docs.tigera.io/calico/charts',
    chart: 'tigera-operator',
    version: 'v3.32.1',
    namespace: 'tigera-operator',
    podSecurity: 'privileged',
  },
  // The operator starts all but the first, so the chart does not show them.
  images: [
    'quay.io/tigera/operator:v1.42.3',
    ...['node', 'cni', 'typha', 'kube-controllers', 'apiserver', 'pod2daemon-flexvol'].map(
      (name) => `quay.io/calico/${name}:v3.32.1`,
    ),
  ],
  crdChart: 'crd.projectcalico.org.v1',
  encapsulations: {
    vxlan: { label: 'VXLAN', overhead: 50, overhead6: 70 },
    'vxlan-cross-subnet': { label: 'VXLAN, only between subnets', overhead: 50, overhead6: 70 },
    ipip: { label: 'IP in IP, with BGP', overhead: 20 },
    'ipip-cross-subnet': { label: 'IP in IP, only between subnets', overhead: 20 },
    none: { label: 'None: routed with BGP', overhead: 0, overhead6: 0, needsOneSubnet: true },
  },
  bgp,

  values({ range, range6, encapsulation, podMtu, proxyMode, nodeAddress }) {
    const mode = modes[encapsulation.text()] ?? '';
    // Detection by range or by device could pick the virtual address.
    const detection = { kubernetes: nodeAddress.withValue('NodeInternalIP') };
    return {
      installation: {
        calicoNetwork: {
          bgp: encapsulation.withValue(mode.startsWith('VXLAN') ? 'Disabled' : 'Enabled'),
          linuxDataplane: proxyMode.withValue(proxyMode.value === 'nftables' ? 'Nftables' : 'Iptables'),
          mtu: podMtu,
          nodeAddressAutodetectionV4: range && detection,
          nodeAddressAutodetectionV6: range6 && detection,
          ipPools: [range, range6].flatMap((cidr) =>
            cidr ? { cidr, encapsulation: encapsulation.withValue(mode), natOutgoing: 'Enabled' } : [],
          ),
        },
      },
      // The flow viewer has no sign-in of its own.
      goldmane: { enabled: false },
      whisker: { enabled: false },
    };
  },
} satisfies KubeadmPart;
