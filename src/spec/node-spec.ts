import type { Address } from '../net/address';
import type { AddressRange, Cidr, Subnet } from '../net/subnet';
import type { Path } from '../yaml/value';
import type { Role } from './cluster-node';
import type { EngineUse } from './engine';
import type { Interface } from './interface';
import type { ProgramSpec } from './programs';
import type { Sourced } from './sourced';

/** An address that a node takes. */
export interface OwnAddress extends Sourced<Address> {
  readonly subnet?: Subnet;
  /** The device that holds it. Without one, only a parameter such as `deploy_address` tells of it. */
  readonly device?: string;
  /** The network's name in the parameters, such as `control`. */
  readonly network?: string;
}

/** A router on an enabled interface. */
export interface Gateway extends Sourced<Address> {
  readonly owner: Interface;
  /** The route whose next hop it is. Undefined for a default gateway. */
  readonly route?: string;
}

/** The way from a node to the other segments of one of its networks. */
export interface SegmentRoutes {
  readonly gateway: Gateway;
  readonly destinations: readonly Sourced<Cidr>[];
}

/** An address that moves between the nodes of a group. */
export interface VirtualAddress extends Sourced<Address> {
  readonly device?: Sourced<string>;
  /** The same on all the nodes that share it. */
  readonly routerId?: string;
}

export interface HostEntry {
  readonly names: readonly string[];
  readonly address?: Sourced<Address>;
}

/** An entry in a list of servers. */
export interface ListedServer {
  readonly name?: Sourced<string>;
  readonly host?: Sourced<string>;
  /** The host, where it is an address. */
  readonly address?: Sourced<Address>;
}

export interface Etcd {
  readonly members: Sourced<readonly ListedServer[]>;
  /** What it listens on. */
  readonly host?: Sourced<string>;
  /** It only passes requests on to the members. */
  readonly isProxy: boolean;
}

/** The address that a daemon of the node binds to. */
export interface Listener extends Sourced<Address> {
  readonly daemon: 'the kubelet' | 'etcd' | 'the API server' | 'the network engine';
}

/** A range that Kubernetes or the container runtime hands out addresses from. */
export interface ServingRange extends Sourced<Cidr> {
  readonly kind: 'pods' | 'services' | 'public' | 'bridge';
  /** The model does not set it, so it is the program's own. */
  readonly isDefault?: boolean;
}

/** How the Kubernetes API is reached. */
export interface Api {
  /** The address that stands for all the control nodes. */
  readonly address?: Sourced<Address>;
  /** No address does, since each node has a balancer of its own. */
  readonly isOnLoopback?: boolean;
  readonly port?: string;
  /** Where this node's kubelet looks for it. */
  readonly dialled?: Sourced<Address>;
  /** Its address to pods, where the model states that. */
  readonly serviceAddress?: Sourced<Address>;
  /** The servers of the balancer on this node. */
  readonly backEnds: readonly ListedServer[];
}

/** The machine, whatever runs on it. What is unset or malformed is undefined, or left out of its list. */
export interface HostSpec {
  readonly hostname: Sourced<string> | undefined;
  readonly domain: Sourced<string> | undefined;
  readonly interfaces: readonly Interface[];
  /** The key under which the interfaces are, or would be. */
  readonly interfacesPath: Path;
  readonly addresses: readonly OwnAddress[];
  /** The subnets that the parameters state, by the network's name. */
  readonly statedSubnets: ReadonlyMap<string, Sourced<Cidr>>;
  readonly rack: Sourced<string> | undefined;
  /** All the subnets of each network that spans several, the node's own among them. */
  readonly segments: ReadonlyMap<string, readonly Sourced<Cidr>[]>;
  /** Those that the target works out by itself, beside the interfaces' own routes. */
  readonly segmentRoutes: readonly SegmentRoutes[];
  readonly gateways: readonly Gateway[];
  /** In the order in which they are asked. */
  readonly nameservers: readonly Sourced<string>[];
  readonly hostEntries: readonly HostEntry[];
}

/** What a node's pillar says, in terms that hold for any target. Each part is read when first asked for. */
export interface NodeSpec extends HostSpec, ProgramSpec {
  readonly role: Role;
  /** That of the node of the role `master`, on the deploy network. */
  readonly masterAddress: Sourced<Address> | undefined;
  readonly virtualAddresses: readonly VirtualAddress[];
  readonly listeners: readonly Listener[];
  /** Undefined unless the model has the node run etcd. */
  readonly etcd: Etcd | undefined;
  /** The etcd servers that the node's other daemons are told of. */
  readonly etcdEndpoints: readonly ListedServer[];
  /** A sound Kubernetes node has exactly one. */
  readonly engines: readonly EngineUse[];
  readonly ranges: readonly ServingRange[];
  /** The addresses on the hosts' networks that are kept for Services. */
  readonly pools: readonly Sourced<AddressRange>[];
  readonly api: Api;
  readonly clusterDns: readonly Sourced<Address>[];
  /** Such as `1.11.3`. */
  readonly kubernetesVersion: Sourced<string> | undefined;
  /** Such as `Formula 2018.11`. Undefined where the pillar has no Kubernetes. */
  readonly deployedBy: string | undefined;
  readonly runtime: 'Docker' | 'containerd';
  /** The labels of those that are on. */
  readonly addons: readonly string[];
}
