import type { RackPeering } from '../../../engines/kubeadm-part';
import { familyOf, formatAddress } from '../../../net/address';
import type { Project } from '../../../project/project';
import { zoneLabel } from '../../../project/racks';
import { type ClusterNode, runsKubelet } from '../../../spec/cluster-node';
import { groupBy } from '../../../spec/group-by';
import type { PillarKey } from '../../../spec/pillar-key';
import type { PreviewError } from '../../../spec/preview';
import { peersOf } from '../render/bgp';
import { asText, isGiven, matching, Reading } from '../render/reading';
import { zoneOf } from '../render/registration';

function asNumber(reading: Reading, name: string): PillarKey {
  const key = matching(reading.key(`kubeadm:bgp:${name}`), /^[1-9]\d{0,9}$/, 'an AS number');
  return key.withValue(Number(key.value));
}

/** What one node's pillar says of its rack's peering. */
export function peeringOf(reading: Reading, rack: string | undefined): RackPeering {
  const zone = zoneOf(reading);
  return {
    name: rack === undefined ? 'nodes' : `rack-${rack.toLowerCase().replace(/[^a-z\d]/g, '-')}`,
    label: zoneLabel,
    zone: isGiven(zone) ? asText(zone) : undefined,
    as: asNumber(reading, 'as'),
    peerAs: asNumber(reading, 'peerAs'),
    peers: peersOf(reading).map(({ key, address }) => ({
      address: key.withValue(formatAddress(address)),
      family: familyOf(address),
    })),
  };
}

/** The node that speaks for each rack, and one for the nodes in none. */
export function speakersOf(project: Project): ClusterNode[] {
  return [...groupBy(project.nodes.filter(runsKubelet), ({ rack }) => rack).values()].map(([first]) => first);
}

export function rackPeerings(project: Project, errors: PreviewError[]): RackPeering[] {
  const speakers = speakersOf(project);
  return speakers.map(({ name, rack }) => {
    const reading = new Reading(project.resolve(name).parameters);
    const peering = peeringOf(reading, rack);
    errors.push(...reading.errors);
    return speakers.length > 1 ? peering : { ...peering, label: undefined };
  });
}
