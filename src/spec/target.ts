import type { AddressFamily } from '../net/address';
import type { Files } from '../reclass/files';
import type { Path, Value } from '../yaml/value';
import type { Key } from './key';
import type { NodeSpec } from './node-spec';
import type { Preview, RenderOptions } from './preview';

/** What a model is deployed with. This much is needed to read one; `targets/target.ts` has the whole. */
export interface Target {
  readonly id: string;
  readonly label: string;
  /** Whether a cluster's classes are written for it. The last target of the list takes all others. */
  recognises?(files: Files, cluster: string | undefined): boolean;
  /** The families of the addresses that it can give to hosts, pods and services. */
  readonly families: readonly AddressFamily[];
  /** The keys of a pillar, as rows of data. */
  readonly keys: Key;
  /** Classes to use in place of the system and service layers, where a repository lacks them. */
  standIn(files: Files, cluster: string | undefined): Files;
  /** A node's file holds only its name and addresses, so its overrides go to a class, where screens find them. */
  readonly hasBareNodeFiles?: boolean;
  /** What a pillar says of its node. */
  readNode(pillar: Value): NodeSpec;
  /** reclass's options, where the master's pillar holds them under `path`. Undefined if they change nothing. */
  readonly reclassOptions?: {
    readonly path: Path;
    read(section: Value | undefined, files: Files): string | undefined;
  };
  /** The files that a node with this pillar gets. `shared` gives the pillar of the cluster's own class. */
  render(pillar: Value, options?: RenderOptions, shared?: () => Value): Preview[];
}
