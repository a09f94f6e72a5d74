import { clusterSpecOf } from '../project/cluster-spec';
import type { Project } from '../project/project';
import type { Role } from '../spec/cluster-node';
import type { ClusterSpec } from '../spec/cluster-spec';
import { addressMap, type MappedRange } from './topology/address-map';
import { networkLanes, type NetworkLanes } from './topology/network-lanes';
import { type RackRow, rackRows } from './topology/rack-rows';

export interface Summary extends Pick<ClusterSpec, 'deployedBy' | 'runtime' | 'addons'> {
  readonly name?: string;
  readonly domain?: string;
  readonly kubernetesVersion?: string;
  readonly control: number;
  readonly compute: number;
  readonly etcdMembers: number;
  /** The API's port, where each node has a balancer on its loopback. */
  readonly loopbackPort?: string;
  readonly groups: number;
  readonly isSelfRegistering: boolean;
  readonly engines: readonly string[];
}

export interface Overview {
  readonly summary: Summary;
  readonly network: NetworkLanes;
  readonly racks: readonly RackRow[];
  readonly ranges: readonly MappedRange[];
}

/** All that the Overview screen shows. It stays small however many nodes there are. */
export function overviewOf(project: Project): Overview {
  return {
    summary: summaryOf(project),
    network: networkLanes(project),
    racks: rackRows(project),
    ranges: addressMap(project),
  };
}

function summaryOf(project: Project): Summary {
  const spec = clusterSpecOf(project);
  const count = (role: Role): number =>
    project.nodes.filter((node) => node.role === role && node.source !== 'example').length;
  return {
    name: project.cluster,
    domain: spec.domain?.value,
    kubernetesVersion: spec.kubernetesVersion?.value,
    deployedBy: spec.deployedBy,
    control: count('control'),
    compute: count('compute'),
    etcdMembers: spec.etcd?.members.value.length ?? 0,
    loopbackPort: spec.api.isOnLoopback ? spec.api.port : undefined,
    groups: project.groups.length,
    isSelfRegistering: project.nodes.some(({ role, source }) => role === 'compute' && source === 'example'),
    engines: spec.engines.map(({ engine }) => engine.label),
    runtime: spec.runtime,
    addons: spec.addons,
  };
}
