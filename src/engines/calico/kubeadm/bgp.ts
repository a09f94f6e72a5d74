import type { BgpPart, RackPeering } from '../../kubeadm-part';

// projectcalico.org/v3 is served by a pod, which other racks cannot reach until these objects exist.
const group = 'crd.projectcalico.org';
const apiVersion = `${group}/v1`;

function selectorOf({ label, zone }: RackPeering): string {
  if (label === undefined) return 'all()';
  return zone ? `${label} == ${JSON.stringify(zone.text())}` : `!has(${label})`;
}

export const bgp: BgpPart = {
  kinds: ['BGPConfiguration', 'BGPPeer'].map((kind) => `${kind}.${group}`),
  asByRackSince: '3.31',
  smallAsBefore: '3.33',

  objects(racks) {
    const usualAs = racks[0]?.as;
    return [
      {
        apiVersion,
        kind: 'BGPConfiguration',
        metadata: { name: 'default' },
        spec: { nodeToNodeMeshEnabled: false, asNumber: usualAs },
      },
      ...racks.flatMap((rack) =>
        rack.peers.map(({ address }, index) => ({
          apiVersion,
          kind: 'BGPPeer',
          metadata: { name: `${rack.name}-${index + 1}` },
          spec: {
            nodeSelector: selectorOf(rack),
            peerIP: address,
            asNumber: rack.peerAs,
            localASNumber: rack.as.value === usualAs?.value ? undefined : rack.as,
          },
        })),
      ),
    ];
  },
};
