import type { KubeadmPart } from '../../kubeadm-part';
import { bgp } from './bgp';

/** A /64 for each node, as Kubernetes gives. Cilium cannot cut a pool into more than 65,536 blocks. */
function blockPrefix(range: string): number {
  const prefix = Number(range.split('/')[1]);
  return Math.min(prefix < 64 ? 64 : 120, prefix + 16);
}

export default {
  source: {
    repository: 'https://helm.cilium.io',
    chart: 'cilium',
    version: '1.20.0',
    namespace: 'kube-system',
  },
  images: [
    'quay.io/cilium/cilium:v1.20.0@sha256:383968cd5e8873f7976fa76aa6196045643558f4cc9518a207b9335cb24a0e93',
    'quay.io/cilium/operator-generic:v1.20.0@sha256:80744a8cc7c91c2f9e6347629406844eb35d79b30a732c6d41c15b17232a74f3',
    'quay.io/cilium/cilium-envoy:v1.37.5-1782911245-7cffc778c923f68a77954a53b1a98d6b5353f004@sha256:583057dd4f7d54cd41efff3c413aa0b148ac201f522e2c3336851fa89c78b039',
  ],
  encapsulations: {
    vxlan: { label: 'VXLAN', overhead: 50, overhead6: 70 },
    geneve: { label: 'Geneve', overhead: 50, overhead6: 70 },
    none: { label: 'None: one subnet, or BGP', overhead: 0, overhead6: 0, needsOneSubnet: true },
  },
  hasOneTunnel: true,
  bgp,

  values: ({ range, range6, encapsulation, linkMtu, localApi, peering, nodeCount }) => ({
    ipv4: range ? undefined : { enabled: false },
    ipv6: range6 && { enabled: range6.withValue(true) },
    ...(encapsulation.value === 'none'
      ? {
          routingMode: encapsulation.withValue('native'),
          autoDirectNodeRoutes: encapsulation.withValue(true),
          // The nodes of other racks are reached through the switch.
          directRoutingSkipUnreachable: peering,
          ipv4NativeRoutingCIDR: range,
          ipv6NativeRoutingCIDR: range6,
        }
      : {
          routingMode: encapsulation.withValue('tunnel'),
          tunnelProtocol: encapsulation,
          underlayProtocol: range ? undefined : 'ipv6',
        }),
    bgpControlPlane: peering && { enabled: peering },
    // Cilium takes the tunnel's overhead off this itself.
    MTU: linkMtu,
    // It ignores kubeadm's range, and its own pool is all of 10.0.0.0/8.
    ipam: {
      mode: 'cluster-pool',
      operator: {
        clusterPoolIPv4PodCIDRList: range && [range],
        clusterPoolIPv6PodCIDRList: range6 && [range6],
        clusterPoolIPv6MaskSize: range6?.withValue(blockPrefix(range6.text())),
      },
    },
    // Its agents and its operator use the host's network, and so need no Service to reach the API.
    k8sServiceHost: localApi?.host,
    k8sServicePort: localApi?.port,
    // Its two replicas cannot share a node.
    operator: nodeCount === 1 ? { replicas: 1 } : undefined,
  }),
} satisfies KubeadmPart;
