import { kubeadmParts } from '../../../engines/kubeadm-parts';
import { soundKubelets } from '../../../findings/checked-node';
import type { TopicRule } from '../../../findings/target';
import { listed } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { contains, formatCidr } from '../../../net/subnet';
import { entryPaths } from '../../../spec/sourced';
import { entriesOf } from '../../../yaml/plain';
import type { Path, Value } from '../../../yaml/value';
import { kubeadmExample } from '../example';
import { usesBgp } from '../render/bgp';
import { nodeDevice } from '../render/netplan';
import { Reading } from '../render/reading';
import { bgpRules } from './bgp-rules';
import { chartPath, installedCharts, installedEngines, manifestPath } from './chart-entries';
import { firstNode } from './cluster-nodes';
import { deviceMtu, encapsulationOf, podMtuOf } from './pod-network';
import { reservedNames } from './releases';

const ids = [...kubeadmParts.keys()];

function hasOwnAddOns(pillar: Value): boolean {
  const hasChart = installedCharts(pillar).some((name) => !reservedNames.includes(name));
  return hasChart || entryPaths(pillar, manifestPath()).length > 0;
}

const engineCount: TopicRule = {
  id: 'engine-chart-count',
  topic: 'kubernetes',
  severity: 'error',
  explanation:
    'A kubeadm cluster needs the chart of exactly one network engine. Beside charts or manifests of your own, which may bring another engine, having none is only a warning.',
  example: kubeadmExample('charts:', '  calico:', '    enabled: false'),

  *checkCluster(cluster) {
    const node = firstNode(cluster);
    if (!node) return;
    const { nodes } = node.kind;
    // The entry that says less is the likelier slip.
    const size = (path: Path): number => entriesOf(node.value(path)).length;
    const [kept, ...others] = node.spec.engines.toSorted((a, b) => size(b.chosenAt) - size(a.chosenAt));
    for (const { engine, chosenAt } of others) {
      const message = `Two network engines are installed, ${kept?.engine.label} and ${engine.label}, so they compete for the pods.`;
      yield { message, path: chosenAt, isAboutKey: true, nodes };
    }
    if (kept) return;
    const switches = ids
      .map((id) => chartPath(id, 'enabled'))
      .filter((path) => node.value(path) !== undefined);
    yield {
      message: `No network engine (${listed(ids, 'or')}) is installed, so pods get no network.`,
      path: switches[0] ?? chartPath(),
      related: [['kubeadm']],
      severity: hasOwnAddOns(node.pillar) ? 'warning' : 'error',
      nodes,
    };
  },
};

const podMtu: TopicRule = {
  id: 'pod-mtu-too-large',
  topic: 'hosts',
  severity: 'warning',
  explanation:
    'A pod’s largest packet, with the encapsulation’s overhead, must fit the interface of every node. Unless it is set, the pods’ MTU follows the interface of the first control node.',
  example: kubeadmExample('charts:', '  calico:', '    mtu: 1500'),

  *checkCluster(cluster) {
    const starter = firstNode(cluster);
    const first = new Reading(starter?.pillar ?? null);
    const [part] = installedEngines(first.pillar);
    const overhead = part && encapsulationOf(part, first)?.overhead;
    if (!starter || !part || overhead === undefined) return;
    const pods = podMtuOf(part, first);
    const isTyped = pods.path[0] === 'kubeadm';
    for (const node of soundKubelets(cluster.samples)) {
      const link = deviceMtu(new Reading(node.pillar));
      const most = Number(link.value) - overhead;
      if (!(Number(pods.value) > most)) continue;
      yield {
        message: `Pods have an MTU of ${pods.text()}, but an interface of ${link.text()} carries only ${most} for them, so large packets between pods are lost.`,
        path: isTyped ? pods.path : link.path,
        related: [link.path.slice(0, -1), chartPath(part.engine.id)],
        nodes: isTyped ? starter.kind.nodes : node.kind.nodes,
      };
    }
  },
};

const oneSubnet: TopicRule = {
  id: 'engine-needs-one-subnet',
  topic: 'addresses',
  severity: 'warning',
  explanation:
    'Without encapsulation an engine routes straight from node to node, so all nodes must be on one subnet, unless they peer with the switches by BGP.',
  example: kubeadmExample('charts:', '  flannel:', '    encapsulation: none'),

  *checkCluster(cluster) {
    const node = firstNode(cluster);
    const first = new Reading(node?.pillar ?? null);
    const [part] = installedEngines(first.pillar);
    const subnet = part && encapsulationOf(part, first)?.needsOneSubnet && nodeDevice(first)?.subnet?.value;
    if (!node || !subnet || usesBgp(first)) return;
    for (const { hostname, spec } of cluster.machines) {
      const address = spec.listeners[0]?.value;
      if (address === undefined || contains(subnet, address)) continue;
      yield {
        message: `${hostname} has ${formatAddress(address)}, outside ${formatCidr(subnet)}. Without encapsulation ${part.engine.label} cannot reach its pods.`,
        path: chartPath(part.engine.id, 'encapsulation'),
        nodes: [node],
      };
      return;
    }
  },
};

export const engineChartRules: readonly TopicRule[] = [engineCount, podMtu, oneSubnet, ...bgpRules];
