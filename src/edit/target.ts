import type { Project } from '../project/project';
import type { Target } from '../spec/target';
import type { Path } from '../yaml/value';
import type { Draft } from './draft';
import type { TraitKeeper } from './traits/node-traits';

/**
 * What has just happened to the control nodes. `update` is a new name, address or domain, and `clone`
 * a copy of them all that has yet to run.
 */
export type ControlChange =
  | { readonly kind: 'add'; readonly hostnames: readonly string[]; readonly isRunning?: boolean }
  | { readonly kind: 'remove' | 'update' | 'clone' };

/** What the changes that hold for any target ask of the model's own. */
export interface EditableTarget extends Target {
  /** The pillar's mapping of host entries, each with an `address` and `names`. */
  readonly hostEntriesPath: Path;
  /** Keys, joined by colons, that hold Kubernetes' own domain or addresses. They do not follow the hosts'. */
  readonly innerKeys: { readonly domain: RegExp; readonly address: RegExp };
  readonly traits: TraitKeeper;
  /** Brings all that lists the control nodes into line with those of `draft.project`. */
  followControlNodes(draft: Draft, change: ControlChange): void;
  /** Mends what else rests on the subnet of a network that has moved since `before`. */
  followNetwork?(draft: Draft, before: Project): void;
  /** Gives the nodes of new racks, whose classes these are, their rack as their zone. */
  labelZones(draft: Draft, rackFiles: readonly string[]): void;
  /** Replaces the API's virtual address with what serves control nodes on several segments, where it has that. */
  readonly spanSegments?: (draft: Draft) => void;
  /** Brings the routes between segments up to date, where the model has to spell them out. */
  followSegments?(draft: Draft): void;
  /** Replaces the cluster's secrets, where its classes hold any. */
  renewSecrets?(draft: Draft): void;
}

export type EditableProject = Project<EditableTarget>;
