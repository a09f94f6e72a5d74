import type { ClusterSpec } from '../spec/cluster-spec';
import type { ServingRange } from '../spec/node-spec';
import { networksOf } from './networks';
import type { Project } from './project';

/** It resolves one node of each role and group, however many there are. */
export function clusterSpecOf(project: Project): ClusterSpec {
  const sample = project.sampleNode({ kind: 'cluster' });
  const spec = sample ? project.specOf(sample) : project.target.readNode(null);
  const others = [
    project.sampleNode('compute'),
    ...project.groups.map((group) => project.sampleNode({ kind: 'group', group })),
  ];
  const bridges = others
    .flatMap((node) => (node ? project.specOf(node).ranges : []))
    .filter(({ kind }) => kind === 'bridge');
  const identity = ({ kind, value }: ServingRange): string => `${kind} ${value.address}/${value.prefix}`;
  const ranges = new Map([...spec.ranges, ...bridges].map((range) => [identity(range), range]));
  return {
    domain: spec.domain,
    kubernetesVersion: spec.kubernetesVersion,
    deployedBy: spec.deployedBy,
    runtime: spec.runtime,
    addons: spec.addons,
    engines: spec.engines,
    pools: spec.pools,
    api: spec.api,
    clusterDns: spec.clusterDns,
    etcd: spec.etcd,
    networks: networksOf(project),
    ranges: [...ranges.values()],
  };
}
