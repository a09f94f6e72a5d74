import type { PillarKey } from '../spec/pillar-key';

/** A chart's values. One that is a pillar key leads the preview to its origin; an undefined one is left out. */
export interface ChartValues {
  readonly [name: string]: ChartValue | undefined;
}
type ChartValue = string | number | boolean | PillarKey | readonly ChartValue[] | ChartValues;

/** What a new entry under `kubeadm:charts` says. The model keeps it, so a newer editor upgrades nothing. */
export interface ChartSource {
  readonly repository: string;
  readonly chart: string;
  readonly version: string;
  readonly namespace: string;
  readonly podSecurity?: 'privileged';
}

export interface Encapsulation {
  readonly label: string;
  /** The bytes that it adds to each packet. */
  readonly overhead: number;
  /** The same in a tunnel over IPv6. Without it, the pods cannot have IPv6. */
  readonly overhead6?: number;
  /** The chart has no setting for the MTU then, and pods get the interface's. */
  readonly hasFixedMtu?: boolean;
  /** Each node routes straight to the others, so no router may stand between them. */
  readonly needsOneSubnet?: boolean;
}

/** What the model says of the pods' network. */
export interface PodNetwork {
  /** The IPv4 range and the IPv6 one, of which a cluster may lack either. */
  readonly range?: PillarKey;
  readonly range6?: PillarKey;
  readonly encapsulation: PillarKey;
  /** The largest packet of a pod, and the same once it is encapsulated. Charts differ in which they take. */
  readonly podMtu: PillarKey;
  readonly linkMtu: PillarKey;
  readonly proxyMode: PillarKey;
  readonly nodeAddress: PillarKey;
  /** Where the API is on every node's loopback. */
  readonly localApi?: { readonly host: PillarKey; readonly port: PillarKey };
  /** Set where the nodes peer with their switches. */
  readonly peering?: PillarKey;
  readonly nodeCount: number;
  /** Each node's addresses, and the device that holds them. This resolves every node. */
  nodes(): readonly { readonly addresses: readonly string[]; readonly device?: PillarKey }[];
}

/** The nodes of one rack, and their switches. */
export interface RackPeering {
  /** Fit for an object's name. */
  readonly name: string;
  /** The node label that tells the racks apart. Undefined where all nodes peer alike. */
  readonly label?: string;
  /** Its value, or undefined for the nodes that lack it. */
  readonly zone?: PillarKey;
  readonly as: PillarKey;
  readonly peerAs: PillarKey;
  readonly peers: readonly { readonly address: PillarKey; readonly family: 4 | 6 }[];
}

/** How an engine peers with switches. */
export interface BgpPart {
  /** Those of its objects, each as `Kind.group`. */
  readonly kinds: readonly string[];
  /** The first version of the chart in which racks can differ in their AS. */
  readonly asByRackSince?: string;
  /** Before this version its kinds type an AS as an int32, which Kubernetes enforces from 1.36 on. */
  readonly smallAsBefore?: string;
  objects(racks: readonly RackPeering[]): ChartValues[];
}

/** What the kubeadm target needs to know of an engine: the default export of `FAMILY/kubeadm/part.ts`. */
export interface KubeadmPart {
  readonly source: ChartSource;
  /** What the chart runs at that version, with our values. */
  readonly images: readonly string[];
  /** A chart of the same repository and version, which must be installed first. */
  readonly crdChart?: string;
  /** The first is the default. */
  readonly encapsulations: Readonly<Record<string, Encapsulation>>;
  /** A dual-stack cluster's IPv6 travels in the IPv4 tunnel, and not in one of its own. */
  readonly hasOneTunnel?: boolean;
  readonly bgp?: BgpPart;
  values(network: PodNetwork): ChartValues;
}
