import type { Subnet } from '../net/subnet';
import type { NodeSpec } from './node-spec';

/** A network that hosts are on. */
export interface Network {
  /** `control`, `deploy`, or the name of a further network. */
  readonly name: string;
  readonly subnet: Subnet;
  /** Whether the model states the subnet. Otherwise it is inferred from a node's address. */
  readonly isStated: boolean;
  readonly gateway?: string;
  readonly vlan?: string;
}

/** What holds for a whole cluster, as its nodes of each role have it. */
export interface ClusterSpec extends Pick<
  NodeSpec,
  | 'domain'
  | 'kubernetesVersion'
  | 'deployedBy'
  | 'runtime'
  | 'addons'
  | 'engines'
  | 'pools'
  | 'api'
  | 'clusterDns'
  | 'etcd'
> {
  readonly networks: readonly Network[];
  /** Those of the control nodes, and the bridges of every role and group. */
  readonly ranges: NodeSpec['ranges'];
}
