import { type CheckedNode, soundKubelets } from '../../../findings/checked-node';
import type { CheckedCluster, RuleProblem } from '../../../findings/rule';
import type { TopicRule } from '../../../findings/target';
import { familyOf, formatAddress } from '../../../net/address';
import { contains, formatCidr } from '../../../net/subnet';
import type { Path } from '../../../yaml/value';
import { kubeadmExample } from '../example';
import { peeringAddresses, peersOf, podRanges, usesBgp } from '../render/bgp';
import { Reading } from '../render/reading';
import { minorOf } from '../upstream/minor-of';
import { chartPath, installedEngines } from './chart-entries';
import { firstNode } from './cluster-nodes';
import { peeringOf, speakersOf } from './peerings';

const bgpPath = (name: string): Path => ['kubeadm', 'bgp', name];
const whose = ({ listing: { rack } }: CheckedNode): string =>
  rack === undefined ? 'the nodes' : `rack ${rack}`;

function speakersIn({ project, machines }: CheckedCluster): CheckedNode[] {
  const names = new Set(speakersOf(project).map(({ name }) => name));
  return machines.filter(({ name }) => names.has(name));
}

/** Whether the chart of a node's engine is older than a version. */
function isBefore(node: CheckedNode, version: string | undefined): boolean {
  const own = node.text(chartPath(node.spec.engines[0]?.engine.id ?? '', 'version')) ?? '';
  return version !== undefined && own.replace(/^v/, '').localeCompare(version, 'en', { numeric: true }) < 0;
}

const bgpEngine: TopicRule = {
  id: 'bgp-engine',
  topic: 'kubernetes',
  severity: 'error',
  explanation:
    'Only Calico and Cilium peer with switches, and then with no encapsulation. Calico takes an AS for each rack from 3.31 on.',
  example: kubeadmExample('bgp:', '  enabled: true'),

  *checkCluster(cluster) {
    const node = firstNode(cluster);
    const first = new Reading(node?.pillar ?? null);
    const [part] = installedEngines(first.pillar);
    if (!node || !part || !usesBgp(first)) return;
    const { id, label } = part.engine;
    const about = { path: bgpPath('enabled'), nodes: node.kind.nodes };
    if (!part.bgp) {
      yield { ...about, message: `${label} has no BGP. Choose Calico or Cilium, or turn it off.` };
      return;
    }
    if (node.text(chartPath(id, 'encapsulation')) !== 'none')
      yield {
        ...about,
        message: `${label} encapsulates the pods’ packets, so the switches’ routes go unused. Set its encapsulation to none.`,
      };
    const numbers = speakersIn(cluster).map(({ pillar }) => new Reading(pillar).key('kubeadm:bgp:as').text());
    const since = part.bgp.asByRackSince;
    if (new Set(numbers).size > 1 && isBefore(node, since))
      yield {
        ...about,
        path: chartPath(id, 'version'),
        message: `This ${label} gives all nodes one AS. One for each rack needs ${since} or later.`,
      };
  },
};

const reservedAs = [23456, 65535];

function* peeringProblems(node: CheckedNode, speakers: readonly CheckedNode[]): Iterable<RuleProblem> {
  const reading = new Reading(node.pillar);
  const [own, peers] = [peeringAddresses(reading), peersOf(reading)];
  for (const { key, address } of peers) {
    if (own.length === 0 || own.some(({ subnet }) => subnet && contains(subnet, address))) continue;
    const subnets = own.flatMap(({ subnet }) => (subnet ? formatCidr(subnet) : [])).join(' or ');
    yield {
      message: `The BGP peer ${formatAddress(address)} is not on ${subnets}, so ${whose(node)} cannot peer with it. Give each rack its own switch.`,
      path: key.path,
      cause: formatAddress(address),
    };
  }
  for (const family of podRanges(reading).map(({ first }) => familyOf(first))) {
    if (peers.some(({ address }) => familyOf(address) === family)) continue;
    yield {
      message: `There is no IPv${family} BGP peer for ${whose(node)}, so no switch learns where their IPv${family} pods are.`,
      path: bgpPath(node.isOn(bgpPath('peers')) ? 'peers' : 'enabled'),
    };
  }
  const numberAt = (name: string, { pillar } = node): number =>
    Number(new Reading(pillar).key(`kubeadm:bgp:${name}`).value);
  const isSmall =
    minorOf(node.pillar) >= 36 && isBefore(node, installedEngines(node.pillar)[0]?.bgp?.smallAsBefore);
  const largest = isSmall ? 2 ** 31 - 1 : Infinity;
  for (const name of ['as', 'peerAs']) {
    const [number, path] = [numberAt(name), bgpPath(name)];
    if (reservedAs.includes(number))
      yield { message: `The AS ${number} is reserved, so no session may use it.`, path };
    if (number > largest)
      yield {
        message: `This version of the engine holds an AS of at most ${largest}, so the API server refuses ${number}.`,
        path,
      };
  }
  const as = numberAt('as');
  const other = as !== numberAt('peerAs') && speakers.find((each) => numberAt('peerAs', each) === as);
  if (other)
    yield {
      message: `The AS ${as} of ${whose(node)} is also that of the switch of ${whose(other)}, which drops their routes as a loop.`,
      path: bgpPath('as'),
      related: [bgpPath('enabled')],
    };
}

const badPeering: TopicRule = {
  id: 'bad-bgp-peering',
  topic: 'addresses',
  severity: 'error',
  explanation:
    'Each rack needs a peer for each family of the pods: a switch on the network of its nodes. An AS must not be reserved, or make a route look like a loop to another rack’s switch.',
  example: kubeadmExample('bgp:', '  enabled: true', '  peers:', '  - 10.99.0.1'),

  *checkCluster(cluster) {
    if (!usesBgp(new Reading(firstNode(cluster)?.pillar ?? null))) return;
    const speakers = speakersIn(cluster);
    const holders = new Map(
      cluster.machines.flatMap((node) => node.spec.addresses.map(({ value }) => [value, node])),
    );
    for (const node of speakers) {
      const { nodes } = node.kind;
      for (const problem of peeringProblems(node, speakers)) yield { ...problem, nodes };
      for (const { key, address } of peersOf(new Reading(node.pillar))) {
        const holder = holders.get(address)?.hostname;
        if (holder)
          yield {
            message: `The BGP peer ${formatAddress(address)} is ${holder}, and no switch.`,
            path: key.path,
            nodes,
          };
      }
    }
  },
};

/** What decides a node's sessions, by the key that says it. */
function settingsOf({ pillar }: CheckedNode, hasRacks: boolean): Map<string, string> {
  const reading = new Reading(pillar);
  const { label, zone, as, peerAs, peers } = peeringOf(reading, undefined);
  return new Map([
    ['kubeadm:bgp:as', as.text()],
    ['kubeadm:bgp:peerAs', peerAs.text()],
    ['kubeadm:bgp:peers', peers.map(({ address }) => address.text()).join()],
    [`kubeadm:node:labels:${label}`, (hasRacks && zone?.text()) || ''],
  ]);
}

const bgpOfSomeNodes: TopicRule = {
  id: 'bgp-of-some-nodes',
  topic: 'kubernetes',
  severity: 'error',
  explanation:
    'BGP is on for the whole cluster or not at all. Its numbers and peers hold for a whole rack, whose nodes are found by their zone label.',
  example: `# in kubernetes/compute.yml\n${kubeadmExample('bgp:', '  enabled: true')}`,

  *checkCluster(cluster) {
    const first = firstNode(cluster);
    if (!first) return;
    const isOn = usesBgp(new Reading(first.pillar));
    const speakers = isOn ? speakersIn(cluster) : [];
    for (const node of soundKubelets(cluster.samples)) {
      const speaker = speakers.find(({ listing }) => listing.rack === node.listing.rack);
      const [own, usual] = [node, speaker].map(
        (each) => speaker && each && settingsOf(each, speakers.length > 1),
      );
      const name = [...(own ?? [])].find(([key, value]) => usual?.get(key) !== value)?.[0];
      const differs = usesBgp(new Reading(node.pillar)) !== isOn;
      const [key, other] = differs ? ['kubeadm:bgp:enabled', first] : [name, speaker];
      if (key === undefined || !other) continue;
      const path = key.split(':');
      yield {
        message: `${key} differs between ${node.hostname} and ${other.hostname}, whose value holds for ${differs ? 'the cluster' : whose(node)}.`,
        path,
        related: [bgpPath('enabled')],
        nodes: (node.value(path) === undefined ? other : node).kind.nodes,
      };
    }
  },
};

export const bgpRules: readonly TopicRule[] = [bgpEngine, badPeering, bgpOfSomeNodes];
