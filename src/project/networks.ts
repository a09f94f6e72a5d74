import { type Address, parseAddress, usualSpelling } from '../net/address';
import { parseCidr, subnetAround, subnetOf, usualSubnet } from '../net/subnet';
import type { ClusterNode } from '../spec/cluster-node';
import type { Network } from '../spec/cluster-spec';
import { addressingsOf } from '../spec/interface';
import { fromPlain, textOf } from '../yaml/plain';
import { printYaml } from '../yaml/print';
import { dig, type Value } from '../yaml/value';
import { ownClass, sharedClasses } from './class-names';
import { baseNetwork, ipv6Side, networkParam } from './network-names';
import { addressesOf, networksNamedIn } from './node-addresses';
import { onceEach } from './once-each';
import type { Project } from './project';

interface Sample {
  readonly node: ClusterNode;
  readonly address: Address;
}

/** A node on each network. One that merely repeats its control address there is not on it. */
function samplesByNetwork(project: Project): Map<string, Sample> {
  const samples = new Map<string, Sample>();
  const real = project.nodes.filter((node) => node.source !== 'example');
  const masterLast = real.toSorted((a, b) => Number(a.role === 'master') - Number(b.role === 'master'));
  for (const node of masterLast) {
    const addresses = addressesOf(project, node);
    for (const network in addresses) {
      if (samples.has(network)) continue;
      const isOwn = network === 'control' || addresses[network] !== addresses.control;
      const address = isOwn ? parseAddress(addresses[network]) : undefined;
      if (address !== undefined) samples.set(network, { node, address });
    }
  }
  return samples;
}

function describe(project: Project, name: string, pillar: Value | undefined, sample?: Sample): Network[] {
  const setting = (key: string): string | undefined => textOf(dig(pillar, '_param', networkParam(name, key)));
  const stated =
    parseCidr(setting('subnet')) ?? subnetOf(parseAddress(setting('subnet')), setting('netmask'));
  const written = setting('gateway');
  const gateway = written && usualSpelling(written);
  const vlan = textOf(dig(pillar, '_param', networkParam(baseNetwork(name), 'vlan')));
  if (stated)
    return [{ name, subnet: subnetAround(stated.first, stated.prefix), isStated: true, gateway, vlan }];
  if (!sample) return [];
  const { node, address } = sample;
  const addressings = project.specOf(node).interfaces.flatMap(addressingsOf);
  const onDevice = addressings.find((each) => each.address?.value === address)?.subnet?.value;
  const subnet = subnetOf(address, setting('netmask')) ?? onDevice ?? usualSubnet(address);
  return [{ name, subnet, isStated: false, gateway, vlan }];
}

/** The pillar of a node in a rack, or in none. Where there is no such node, another is imagined there. */
function pillarIn(project: Project, rack: string | undefined): Value | undefined {
  const member = rack === undefined ? undefined : project.sampleNode({ kind: 'rack', rack });
  const node = member ?? project.sampleNode({ kind: 'cluster' });
  if (!node || node.rack === rack) return node && project.resolve(node.name).parameters;
  const { classes, params } = project.contentOf(node);
  const own = rack === undefined ? [] : [ownClass(project.cluster ?? '', 'racks', rack)];
  const text = printYaml(
    fromPlain({ classes: [...sharedClasses(classes), ...own], parameters: { _param: params } }),
  );
  return project.inventory.resolveText(node.name, text).parameters;
}

const networksByRack = onceEach((project: Project) => ({
  samples: samplesByNetwork(project),
  known: new Map<string | undefined, readonly Network[]>(),
}));

/**
 * The networks that the cluster's hosts are on: control, deploy, then the further ones, each followed by its
 * IPv6 side. With a rack, each has the subnet and the gateway of its segment there.
 */
export function networksOf(project: Project, rack?: string): readonly Network[] {
  const { samples, known } = networksByRack(project);
  const networks = known.get(rack) ?? describeAll(project, pillarIn(project, rack), samples);
  known.set(rack, networks);
  return networks;
}

function describeAll(project: Project, pillar: Value | undefined, samples: Map<string, Sample>): Network[] {
  const names = new Set([
    'control',
    'deploy',
    ...samples.keys(),
    ...networksNamedIn(dig(pillar, '_param') ?? null),
  ]);
  return [...new Set([...names].map(baseNetwork))]
    .flatMap((base) => [base, ipv6Side(base)])
    .flatMap((name) => describe(project, name, pillar, samples.get(name)));
}
