import { CheckedNode } from '../../../findings/checked-node';
import type { CheckedCluster } from '../../../findings/rule';
import { type Address, usualSpelling } from '../../../net/address';
import { contains } from '../../../net/subnet';
import type { Project } from '../../../project/project';
import { segmentsOf } from '../../../project/segments';
import { runsKubelet } from '../../../spec/cluster-node';
import { PillarKey } from '../../../spec/pillar-key';
import { entriesOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { nodeDevice } from '../render/netplan';
import { nodeAddresses } from '../render/node-addresses';
import { Reading } from '../render/reading';

export interface JoinedNode {
  /** Its name in Kubernetes. */
  readonly name: string;
  /** One of each family that it has. */
  readonly addresses: readonly string[];
  readonly device?: PillarKey;
}

/** What a chart's values need to know of the nodes together. */
export interface ClusterNodes {
  readonly count: number;
  readonly hasCompute: boolean;
  /** Resolves every node, so only the values that list them ask for it. */
  readonly all: () => readonly JoinedNode[];
  /** The hostnames in the segment that holds an address. None where its network has no other segment. */
  readonly inSegmentOf: (address: Address | undefined) => string[];
}

function joinedNode(pillar: Value): JoinedNode {
  const reading = new Reading(pillar);
  const device = nodeDevice(reading);
  return {
    name: reading.key('linux:system:name').text(),
    addresses: nodeAddresses(reading).map((key) => usualSpelling(key.text())),
    device: device && new PillarKey(device.name, device.namePath, reading.errors),
  };
}

export function clusterNodes(project: Project): ClusterNodes {
  const nodes = project.nodes.filter(runsKubelet);
  return {
    count: nodes.length,
    hasCompute: nodes.some(({ role }) => role === 'compute'),
    all: () => nodes.map(({ name }) => joinedNode(project.resolve(name).parameters)),
    inSegmentOf(address) {
      const segments = project.racks.length > 0 ? segmentsOf(project) : [];
      const own = segments.find(({ subnet }) => contains(subnet, address));
      if (!own || !segments.some((other) => other !== own && other.name === own.name)) return [];
      return nodes.flatMap(({ rack, hostname }) =>
        (rack === undefined ? own.isDefault : own.racks.includes(rack)) ? hostname : [],
      );
    },
  };
}

/** Charts belong to the whole cluster, so one node has the say: that which starts it. */
export function firstPillar(project: Project): Value {
  const sample = project.sampleNode('control');
  if (!sample) return null;
  const [first] = entriesOf(
    dig(project.resolve(sample.name).parameters, 'kubeadm', 'endpoint', 'members'),
  ).filter(([, address]) => address !== null);
  return project.resolve(((first && project.findNode(first[0])) ?? sample).name).parameters;
}

/** The node whose charts and manifests are deployed, if it resolves. */
export function firstNode({ project, machines }: CheckedCluster): CheckedNode | undefined {
  const pillar = firstPillar(project);
  return machines.find((node) => node.pillar === pillar);
}
