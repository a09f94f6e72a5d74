import type { Address } from '../net/address';
import type { Sourced } from './sourced';

/** A value that a program runs with. */
export interface Effective<T = string> extends Sourced<T> {
  /** The model does not set it, so `path` only tells where it would, or what brings the program. */
  readonly isDefault?: boolean;
}

export type Program =
  | 'the API server'
  | 'the controller manager'
  | 'the scheduler'
  | 'the kubelet'
  | 'kube-proxy'
  | 'etcd'
  | 'the kernel';

/** By the name of the flag, even where a field or another key sets it. */
export type Flags = ReadonlyMap<string, Effective>;

/** What one program asks another for. */
export type Service = 'the API' | 'etcd';

/** A TCP port that a program listens on. */
export interface Socket {
  /** As a message names it. */
  readonly program: string;
  readonly port: Effective<number>;
  /** Undefined for all of the node's addresses, in both families. */
  readonly address?: Effective<Address>;
  readonly service?: Service;
  readonly tls?: Effective<boolean>;
  /** It is a balancer's, which may pass any service on, and shares the port with its other sections. */
  readonly isBalancer?: boolean;
}

/** Where a program looks for a service. */
export interface Connection {
  readonly client: string;
  readonly service: Service;
  readonly host: Sourced<string>;
  /** Undefined where the key that sets the server's port sets the client's too. */
  readonly port?: Effective<number>;
  /** A client that speaks TLS checks the certificate. Undefined for one that only passes bytes on. */
  readonly tls?: Effective<boolean>;
}

/** The addresses and names that a server's certificate holds. */
export interface Certificate extends Sourced<readonly string[]> {
  readonly service: Service;
}

/** A node's part in a group that holds virtual addresses. */
export interface VrrpInstance {
  readonly name: string;
  readonly addresses: readonly Address[];
  readonly routerId: Effective;
  readonly device?: string;
  /** Set where it sends to each peer, in place of the whole network. */
  readonly unicast?: { readonly source: Address; readonly peers: Sourced<readonly Address[]> };
}

/** What must have one value throughout a cluster, whichever node and key gives it. */
export interface SharedSetting extends Effective {
  /** Starts a sentence, and tells this setting from the others. */
  readonly name: string;
  /** What comes of a difference. */
  readonly effect: string;
  readonly isSecret?: boolean;
}

/** What the programs on a node are told, where that must agree with another or can do harm. */
export interface ProgramSpec {
  /** Of each program that the node runs. Only the defaults that a rule needs are filled in. */
  readonly flags: ReadonlyMap<Program, Flags>;
  readonly sockets: readonly Socket[];
  readonly connections: readonly Connection[];
  /** Those that are issued on this node from names in the model. The API's serves all control nodes. */
  readonly certificates: readonly Certificate[];
  readonly vrrp: readonly VrrpInstance[];
  readonly sharedSettings: readonly SharedSetting[];
  /** The container runtime's. With `isAdopted`, the kubelet asks the runtime and ignores its own. */
  readonly cgroupDriver: (Effective & { readonly isAdopted?: boolean }) | undefined;
  /** The swap devices that the model turns on. */
  readonly swap: readonly Sourced<string>[];
}
