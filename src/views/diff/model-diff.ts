import type { Effect, NodeStatus } from '../../targets/effects';

/** A rendered file or a setting that differs. Its secrets are masked. */
export interface ShownChange {
  readonly kind: 'file' | 'setting';
  /** The file's path, or the setting's key. */
  readonly subject: string;
  readonly status: NodeStatus;
  /** A file's are the hunks of a unified diff. A setting's each start with `-` or `+`. */
  readonly lines: readonly string[];
}

export interface Changes {
  /** The gravest first. */
  readonly effects: readonly Effect[];
  readonly changes: readonly ShownChange[];
}

/** Nodes whose changes differ only in their own names and addresses. The changes are those of the first. */
export interface NodeGroup extends Changes {
  readonly status: NodeStatus;
  readonly nodes: readonly string[];
}

/** Its own effects and changes are those that belong to no one node. */
export interface ClusterDiff extends Changes {
  readonly name: string | undefined;
  readonly groups: readonly NodeGroup[];
  /** The node from which the cluster's own changes are applied. */
  readonly leader: string | undefined;
  /** For a shell. */
  readonly commands: readonly string[];
}

/** What going from one model to another does. */
export interface ModelDiff {
  /** Without those that stay the same. */
  readonly clusters: readonly ClusterDiff[];
  /** The model has several, so each must be named. */
  readonly hasManyClusters: boolean;
  readonly affectedNodes: number;
  readonly allNodes: number;
  /** Stand-in classes took part. */
  readonly isApproximate: boolean;
}
