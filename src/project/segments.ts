import { formatCidr } from '../net/subnet';
import type { Network } from '../spec/cluster-spec';
import { networksOf } from './networks';
import { onceEach } from './once-each';
import type { Project } from './project';

/** One subnet of a network. */
export interface Segment extends Network {
  readonly racks: readonly string[];
  /** It is the cluster's own, which holds the nodes of no rack and of the racks that state none. */
  readonly isDefault: boolean;
}

/** Every subnet of every network, by network, the cluster's own first. */
export const segmentsOf = onceEach((project: Project): readonly Segment[] =>
  networksOf(project).flatMap((own) => {
    const bySubnet = new Map([[formatCidr(own.subnet), { ...own, racks: [] as string[], isDefault: true }]]);
    for (const rack of project.racks) {
      const network = networkIn(project, rack, own.name) ?? own;
      const cidr = formatCidr(network.subnet);
      const segment = bySubnet.get(cidr) ?? { ...network, racks: [], isDefault: false };
      bySubnet.set(cidr, segment);
      segment.racks.push(rack);
    }
    return [...bySubnet.values()];
  }),
);

/** A network as the nodes of a rack, or of none, have it. */
export function networkIn(project: Project, rack: string | undefined, name: string): Network | undefined {
  return networksOf(project, rack).find((network) => network.name === name);
}

/** Such as "control network of rack r2", for a message. */
export function segmentName(network: string, rack: string | undefined): string {
  return `${network} network${rack === undefined ? '' : ` of rack ${rack}`}`;
}
