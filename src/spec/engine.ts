import { type AddressFamily, bitsOf } from '../net/address';
import type { Path } from '../yaml/value';

/** A network engine that a cluster can be given. Plain data, light enough for the page's first screen. */
export interface Engine {
  /** Users type it, as `--engine ID`. */
  readonly id: string;
  /** Its folder in `engines/`, which the versions of one engine share. */
  readonly family: string;
  /** Its name without a version. */
  readonly name: string;
  readonly label: string;
  readonly summary: string;
  /** The ids of the targets for which its folder has a part. */
  readonly targets: readonly string[];
  /** The prefix length of the block of pod addresses that each node gets, where nodes get blocks. */
  readonly blockPrefix?: number;
  /** A device that it creates on each node, which takes over the addressing of one NIC. */
  readonly device?: string;
}

export interface EngineRange {
  readonly kind: 'pod range' | 'public range';
  /** As the pillar has it, so it may be malformed. */
  readonly text: string;
  readonly path: Path;
  /** The key of the prefix length, where that has one of its own. */
  readonly prefixAt?: Path;
}

/** An engine that a node's pillar turns on. */
export interface EngineUse {
  readonly engine: Engine;
  /** The key that turns it on. */
  readonly chosenAt: Path;
  /** The ranges that it hands out, of which only a control node knows. */
  readonly ranges: readonly EngineRange[];
  /** The key of the pods' MTU, whether set or not. */
  readonly mtuAt?: Path;
  /** What wraps the pods' packets: the bytes that it adds, and the MTU that it has unless one is set. */
  readonly tunnel?: { readonly name: string; readonly overhead: number; readonly mtu: number };
  /** The lists from which it learns the etcd members. */
  readonly etcdMembersAt?: readonly Path[];
}

export function podRangeOf(use: EngineUse | undefined): string | undefined {
  return use?.ranges.find(({ kind }) => kind === 'pod range')?.text;
}

/** In IPv6 Kubernetes itself gives each node a /64, whatever the engine does. */
export function blockPrefixOf(engine: Engine | undefined, family: AddressFamily): number | undefined {
  return family === 4 ? engine?.blockPrefix : 64;
}

/** An engine that hands out no blocks is allowed 64 addresses a node. */
export function podAddressesNeeded(
  nodes: number,
  engine: Engine | undefined,
  family: AddressFamily = 4,
): number {
  return nodes * 2 ** (bitsOf[family] - (blockPrefixOf(engine, family) ?? 26));
}
