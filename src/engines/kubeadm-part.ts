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
  /** The chart has no setting for the MTU then, and pods get the interface's. */
  readonly hasFixedMtu?: boolean;
  /** Each node routes straight to the others, so no router may stand between them. */
  readonly needsOneSubnet?: boolean;
}

/** What the model says of the pods' network. */
export interface PodNetwork {
  readonly range: PillarKey;
  readonly encapsulation: PillarKey;
  /** The largest packet of a pod, and the same once it is encapsulated. Charts differ in which they take. */
  readonly podMtu: PillarKey;
  readonly linkMtu: PillarKey;
  readonly proxyMode: PillarKey;
  readonly nodeAddress: PillarKey;
  /** Where the API is on every node's loopback. */
  readonly localApi?: { readonly host: PillarKey; readonly port: PillarKey };
  readonly nodeCount: number;
  /** Each node's address, and the device that holds it. This resolves every node. */
  nodes(): readonly { readonly address: string; readonly device?: PillarKey }[];
}

/** What the kubeadm target needs to know of an engine: the default export of `FAMILY/kubeadm/part.ts`. */
export interface KubeadmPart {
  readonly source: ChartSource;
  /** A chart of the same repository and version, which must be installed first. */
  readonly crdChart?: string;
  /** The first is the default. */
  readonly encapsulations: Readonly<Record<string, Encapsulation>>;
  values(network: PodNetwork): ChartValues;
}
