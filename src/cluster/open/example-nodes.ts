import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { type Address, formatAddress, parseAddress, prefixOf } from '../addresses/ipv4';
import { addressParam, networkOfParam } from '../addresses/network-names';
import { hostRange, parseCidr, subnetAround } from '../addresses/subnet';
import { classesOf, classify, classMappingPath, expressionsOf, type NodeData } from './class-mapping';
import type { NodeContent } from './declarations';

/** The cluster that a machine registers with. */
export interface Registry {
  readonly cluster: string;
  readonly masterPillar: Value;
  readonly nodes: readonly NodeContent[];
}

/** Hands out unused addresses from the top of each network, where nodes are added last. */
function spareAddresses({ masterPillar, nodes }: Registry): () => [string, string][] {
  const masterParams = new Map(entriesOf(dig(masterPillar, '_param')));
  const taken = new Set<string | undefined>([...masterParams.values()].map(textOf));
  const samples = new Map<string, Address>();
  const sample = (param: string, value: Value | undefined): void => {
    const network = networkOfParam(param);
    const address = network === undefined || samples.has(network) ? undefined : parseAddress(textOf(value));
    if (network !== undefined && address !== undefined) samples.set(network, address);
  };
  for (const [param, value] of nodes.flatMap((node) => [...node.params])) {
    taken.add(textOf(value));
    sample(param, value);
  }
  for (const param of ['control', 'deploy'].map(addressParam)) sample(param, masterParams.get(param));
  sample('deploy_address', masterParams.get('infra_config_deploy_address'));

  return () =>
    [...samples].map(([network, address]) => {
      const setting = (name: string): string | undefined =>
        textOf(masterParams.get(`${network}_network_${name}`));
      const subnet =
        parseCidr(setting('subnet')) ?? subnetAround(address, prefixOf(setting('netmask')) ?? 24);
      const { first, last } = hostRange(subnet);
      let spare = Math.max(first, last - 4);
      while (spare > first && taken.has(formatAddress(spare))) spare--;
      taken.add(formatAddress(spare));
      return [`node_${network}_ip`, formatAddress(spare)];
    });
}

/** Makes up what each machine would report, given its hostname. */
export function exampleData(registry: Registry): (hostname: string) => Map<string, string> {
  const param = (name: string): string | undefined => textOf(dig(registry.masterPillar, '_param', name));
  const nextAddresses = spareAddresses(registry);
  return (hostname) =>
    new Map([
      ['node_hostname', hostname],
      ['node_domain', param('cluster_domain') ?? 'local'],
      ['node_cluster', registry.cluster],
      ['node_os', param('linux_system_codename') ?? 'xenial'],
      ['node_master_ip', param('reclass_config_master') ?? param('infra_config_address') ?? ''],
      ...nextAddresses(),
    ]);
}

export function registeredNode(masterPillar: Value, data: NodeData): NodeContent {
  const { classes, params } = classify(masterPillar, data);
  return {
    hostname: data.get('node_hostname') ?? '',
    domain: data.get('node_domain') ?? '',
    classes,
    params,
  };
}

/** The values that make a rule's expressions true. */
function dataThatMeets(rule: Value): Map<string, string> {
  const data = new Map<string, string>();
  for (const expression of expressionsOf(rule)) {
    const [, name, condition, text = ''] = /^<<(\w+)>>__(startswith|equals)__(.*)$/.exec(expression) ?? [];
    const isOpenName = name === 'node_hostname' && condition === 'startswith';
    if (name) data.set(name, isOpenName ? `${text.replace(/[^-]$/, '$&-')}example` : text);
  }
  return data;
}

/** A node for each rule that gives classes, unless the one machine that it is for is there already. */
export function exampleNodes(registry: Registry): NodeContent[] {
  const rules = entriesOf(dig(registry.masterPillar, ...classMappingPath)).filter(
    ([, rule]) => classesOf(rule, new Map()).length > 0,
  );
  if (rules.length === 0) return [];
  const hostnames = new Set(registry.nodes.map((node) => node.hostname));
  const dataFor = exampleData(registry);
  return rules.flatMap(([name, rule]) => {
    const needed = dataThatMeets(rule);
    const hostname = needed.get('node_hostname') ?? `${name.replace(/[^a-z\d]+/gi, '-')}-example`;
    if (hostnames.has(hostname)) return [];
    hostnames.add(hostname);
    return registeredNode(registry.masterPillar, new Map([...dataFor(hostname), ...needed]));
  });
}
