import type { ChartSource, ChartValues } from '../../../engines/kubeadm-part';
import { kubeadmParts } from '../../../engines/kubeadm-parts';
import { parseAddress } from '../../../net/address';
import { groupBy } from '../../../spec/group-by';
import type { PillarKey } from '../../../spec/pillar-key';
import type { Value } from '../../../yaml/value';
import { itemsIn, type Reading } from '../render/reading';
import { installedCharts } from './chart-entries';
import type { ClusterNodes } from './cluster-nodes';

/** A release that the editor knows by its name, and works out values for. */
export interface BundledAddOn {
  readonly label: string;
  readonly description: string;
  readonly source: ChartSource;
  /** What the chart runs at that version, with our values. */
  readonly images: readonly string[];
  readonly isOnAtFirst: boolean;
  /** The rows that its card shows before the version and the values. */
  readonly fields?: readonly string[];
  readonly values?: (reading: Reading, nodes: ClusterNodes) => ChartValues;
  /** Objects that can be applied only once the chart has defined their kinds. */
  readonly objects?: (reading: Reading, nodes: ClusterNodes) => ChartValues[];
}

export const approver = 'kubelet-csr-approver';

function approverValues(reading: Reading, nodes: ClusterNodes): ChartValues {
  const all = nodes.all();
  const names = all.map(({ name }) => name.replace(/[^\w-]/g, '\\$&'));
  return {
    providerRegex: reading.key('linux:system:name').withValue(`^(${names.join('|')})$`),
    providerIpPrefixes: reading
      .key('kubeadm:node:address')
      .withValue(
        all
          .flatMap(({ addresses }) => addresses)
          .map((address) => `${address}/${address.includes(':') ? 128 : 32}`),
      ),
    // Pods need not be able to look the nodes' names up.
    bypassDnsResolution: true,
    // A new node asks before these lists hold it, and its request must wait for them.
    skipDenyStep: true,
  };
}

/** A node announces an address on its own link, so each segment's ranges are a pool for the nodes there. */
function addressPool(reading: Reading, nodes: ClusterNodes): ChartValues[] {
  const apiVersion = 'metallb.io/v1beta1';
  const namespace = reading.key('kubeadm:charts:metallb:namespace');
  const hostsOf = (range: PillarKey): string[] =>
    nodes.inSegmentOf(parseAddress(range.text().split(/[-/]/)[0]?.trim()));
  const pools = groupBy(itemsIn(reading.key('kubeadm:charts:metallb:addresses')), (range) =>
    hostsOf(range).join(),
  );
  return [...pools.values()].flatMap((addresses, index) => {
    const metadata = { name: index === 0 ? 'default' : `default-${index + 1}`, namespace };
    const values = hostsOf(addresses[0]);
    const nodeSelectors =
      values.length > 0
        ? [{ matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values }] }]
        : undefined;
    return [
      { apiVersion, kind: 'IPAddressPool', metadata, spec: { addresses } },
      {
        apiVersion,
        kind: 'L2Advertisement',
        metadata,
        spec: { ipAddressPools: [metadata.name], nodeSelectors },
      },
    ];
  });
}

/** In the order in which they are installed, after the network engine. */
export const bundledAddOns: ReadonlyMap<string, BundledAddOn> = new Map<string, BundledAddOn>([
  [
    approver,
    {
      label: 'kubelet-csr-approver',
      description:
        'Each kubelet gets its certificate from the cluster’s authority. Only the names and addresses of this model’s nodes are approved, also at renewal.',
      source: {
        repository: 'https://postfinance.github.io/kubelet-csr-approver',
        chart: 'kubelet-csr-approver',
        version: '1.2.14',
        namespace: 'kube-system',
      },
      images: ['ghcr.io/postfinance/kubelet-csr-approver:v1.2.14'],
      isOnAtFirst: true,
      values: approverValues,
    },
  ],
  [
    'metrics-server',
    {
      label: 'metrics-server',
      description: 'CPU and memory figures, for kubectl top and for autoscaling.',
      source: {
        repository: 'https://kubernetes-sigs.github.io/metrics-server',
        chart: 'metrics-server',
        version: '3.13.1',
        namespace: 'kube-system',
      },
      images: ['registry.k8s.io/metrics-server/metrics-server:v0.8.1'],
      isOnAtFirst: true,
    },
  ],
  [
    'metallb',
    {
      label: 'MetalLB',
      description: 'Gives each Service of the type LoadBalancer an address, which a node answers for.',
      source: {
        repository: 'https://metallb.github.io/metallb',
        chart: 'metallb',
        version: '0.16.1',
        namespace: 'metallb-system',
        podSecurity: 'privileged',
      },
      images: ['quay.io/metallb/controller:v0.16.1', 'quay.io/metallb/speaker:v0.16.1'],
      isOnAtFirst: false,
      fields: ['addresses'],
      values: (_, { hasCompute }) => ({
        // Only BGP needs it.
        frrk8s: { enabled: false },
        // kubeadm labels control nodes so that load balancers pass them over.
        speaker: hasCompute ? undefined : { ignoreExcludeLB: true },
      }),
      objects: addressPool,
    },
  ],
]);

export function readAddOns(pillar: Value): string[] {
  return installedCharts(pillar).flatMap((name) =>
    kubeadmParts.has(name) ? [] : (bundledAddOns.get(name)?.label ?? name),
  );
}
