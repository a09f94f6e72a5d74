import { timeFromZero } from '../../../grammar/durations';
import { addressRange, ipAddress, listener } from '../../../grammar/hosts';
import type { Configuration } from '../../programs/schema';
import { componentFacts, fromZero, markBit, oomScore, typeFacts } from '../../programs/shared-facts';

export const proxyFacts: Configuration = {
  table: 'proxyFields',
  reader: 'kube-proxy',
  ignoresUnknown: true,
  facts: {
    ...typeFacts('kubeproxy.config.k8s.io/v1alpha1', 'KubeProxyConfiguration'),
    ...componentFacts,
    mode: {
      help: 'What forwards the traffic of services.',
      choices: ['iptables', 'nftables', 'ipvs'],
      default: 'iptables',
    },
    bindAddress: { grammar: ipAddress },
    healthzBindAddress: {
      help: 'Where the health check is served.',
      default: '0.0.0.0:10256',
      grammar: listener,
    },
    metricsBindAddress: { help: 'Where metrics are served.', default: '127.0.0.1:10249', grammar: listener },
    nodePortAddresses: {
      help: 'The ranges in which node ports answer, or primary for the node’s own address.',
    },
    'nodePortAddresses.*': {
      grammar: {
        wanted: `primary or ${addressRange.wanted}`,
        fits: (text) => text === 'primary' || addressRange.fits(text),
      },
    },
    detectLocalMode: {
      help: 'How traffic from this node’s pods is told apart.',
      choices: ['ClusterCIDR', 'NodeCIDR', 'BridgeInterface', 'InterfaceNamePrefix'],
    },
    oomScoreAdj: oomScore,
    configSyncPeriod: { default: '15m', grammar: timeFromZero },
    'clientConnection.burst': { ...fromZero, default: 10 },
    'iptables.masqueradeBit': { ...markBit, default: 14 },
    'iptables.syncPeriod': { default: '30s' },
    'iptables.minSyncPeriod': { default: '1s' },
    'nftables.syncPeriod': { default: '30s' },
    'nftables.minSyncPeriod': { default: '1s' },
    'ipvs.syncPeriod': { default: '30s' },
    'ipvs.strictARP': {
      help: 'Answers ARP only for an interface’s own addresses, as MetalLB needs.',
      default: false,
    },
    'conntrack.maxPerCore': {
      help: 'Tracked connections for each core; 0 leaves the limit alone.',
      ...fromZero,
      default: 32768,
    },
    'conntrack.min': { help: 'The lowest that this limit is set.', ...fromZero, default: 131072 },
    'conntrack.tcpEstablishedTimeout': { default: '24h', grammar: timeFromZero },
    'conntrack.tcpCloseWaitTimeout': { default: '1h', grammar: timeFromZero },
    'conntrack.udpTimeout': { grammar: timeFromZero },
    'conntrack.udpStreamTimeout': { grammar: timeFromZero },
  },
};
