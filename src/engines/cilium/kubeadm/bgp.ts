import type { BgpPart, ChartValues, RackPeering } from '../../kubeadm-part';

const group = 'cilium.io';
const apiVersion = `${group}/v2`;
const advertised = { advertise: 'pods' };

function selectorOf({ label, zone }: RackPeering): ChartValues | undefined {
  if (label === undefined) return undefined;
  return zone
    ? { matchLabels: { [label]: zone } }
    : { matchExpressions: [{ key: label, operator: 'DoesNotExist' }] };
}

function clusterConfig(rack: RackPeering): ChartValues {
  const peers = rack.peers.map(({ address, family }, index) => ({
    name: `switch-${index + 1}`,
    peerAddress: address,
    peerASN: rack.peerAs,
    peerConfigRef: { name: `switch-ipv${family}` },
  }));
  return {
    apiVersion,
    kind: 'CiliumBGPClusterConfig',
    metadata: { name: rack.name },
    spec: { nodeSelector: selectorOf(rack), bgpInstances: [{ name: 'switches', localASN: rack.as, peers }] },
  };
}

export const bgp: BgpPart = {
  kinds: ['ClusterConfig', 'PeerConfig', 'Advertisement'].map((kind) => `CiliumBGP${kind}.${group}`),

  objects: (racks) => [
    {
      apiVersion,
      kind: 'CiliumBGPAdvertisement',
      metadata: { name: 'pods', labels: advertised },
      spec: { advertisements: [{ advertisementType: 'PodCIDR' }] },
    },
    ...[...new Set(racks.flatMap(({ peers }) => peers.map(({ family }) => `ipv${family}`)))].map((afi) => ({
      apiVersion,
      kind: 'CiliumBGPPeerConfig',
      metadata: { name: `switch-${afi}` },
      spec: {
        // The switch keeps a node's routes while its agent restarts.
        gracefulRestart: { enabled: true },
        families: [{ afi, safi: 'unicast', advertisements: { matchLabels: advertised } }],
      },
    })),
    ...racks.map(clusterConfig),
  ],
};
