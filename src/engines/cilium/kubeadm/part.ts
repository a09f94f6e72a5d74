import type { KubeadmPart } from '../../kubeadm-part';

export default {
  source: {
    repository: 'https://helm.cilium.io',
    chart: 'cilium',
    version: '1.20.0',
    namespace: 'kube-system',
  },
  encapsulations: {
    vxlan: { label: 'VXLAN', overhead: 50 },
    geneve: { label: 'Geneve', overhead: 50 },
    none: { label: 'None: all nodes on one subnet', overhead: 0, needsOneSubnet: true },
  },

  values: ({ range, encapsulation, linkMtu, localApi, nodeCount }) => ({
    ...(encapsulation.value === 'none'
      ? {
          routingMode: encapsulation.withValue('native'),
          autoDirectNodeRoutes: encapsulation.withValue(true),
          ipv4NativeRoutingCIDR: range,
        }
      : { routingMode: encapsulation.withValue('tunnel'), tunnelProtocol: encapsulation }),
    // Cilium takes the tunnel's overhead off this itself.
    MTU: linkMtu,
    // It ignores kubeadm's range, and its own pool is all of 10.0.0.0/8.
    ipam: { mode: 'cluster-pool', operator: { clusterPoolIPv4PodCIDRList: [range] } },
    // Its agents and its operator use the host's network, and so need no Service to reach the API.
    k8sServiceHost: localApi?.host,
    k8sServicePort: localApi?.port,
    // Its two replicas cannot share a node.
    operator: nodeCount === 1 ? { replicas: 1 } : undefined,
  }),
} satisfies KubeadmPart;
