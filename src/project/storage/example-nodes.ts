import { type Address, formatAddress, parseAddress, prefixOf } from '../../net/address';
import { hostRange, parseCidr, subnetAround } from '../../net/subnet';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig, isMapping, type Value } from '../../yaml/value';
import { addressParam, networkOfParam } from '../network-names';
import type { NodeContent } from '../node-file';
import { classesOf, classify, classMappingPath, expressionsOf, type NodeData } from './class-mapping';

/** The cluster that a machine registers with. */
export interface Registry {
  readonly cluster: string;
  readonly masterPillar: Value;
  readonly nodes: readonly NodeContent[];
}

/** Hands out unused addresses from the top of each network, where nodes are added last. */
function spareAddresses({ masterPillar, nodes }: Registry): () => [string, string][] {
  const params = dig(masterPillar, '_param');
  const taken = new Set<Value>(isMapping(params) ? params.values() : []);
  const samples = new Map<string, Address>();
  const sample = (param: string, value: Value | undefined): void => {
    const network = networkOfParam(param);
    const address = network === undefined || samples.has(network) ? undefined : parseAddress(textOf(value));
    if (network !== undefined && address !== undefined) samples.set(network, address);
  };
  // A thousand nodes have the same few parameters, each of which needs looking at until it gives a sample.
  const settled = new Set<string>();
  const note = (value: Value, param: string): void => {
    taken.add(value);
    if (settled.has(param)) return;
    sample(param, value);
    const network = networkOfParam(param);
    if (network === undefined || samples.has(network)) settled.add(param);
  };
  for (const node of nodes) node.params.forEach(note);
  for (const param of ['control', 'deploy'].map(addressParam)) sample(param, dig(params, param));
  sample('deploy_address', dig(params, 'infra_config_deploy_address'));

  return () =>
    [...samples].map(([network, address]) => {
      const setting = (name: string): string | undefined => textOf(dig(params, `${network}_network_${name}`));
      const subnet =
        parseCidr(setting('subnet')) ?? subnetAround(address, prefixOf(setting('netmask')) ?? 24);
      const { first, last } = hostRange(subnet);
      let spare = last - 4n > first ? last - 4n : first;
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
  const hostnames = new Set<string>();
  const dataFor = exampleData(registry);
  return rules.flatMap(([name, rule]) => {
    const needed = dataThatMeets(rule);
    const hostname = needed.get('node_hostname') ?? `${name.replace(/[^a-z\d]+/gi, '-')}-example`;
    if (hostnames.has(hostname) || registry.nodes.some((node) => node.hostname === hostname)) return [];
    hostnames.add(hostname);
    return registeredNode(registry.masterPillar, new Map([...dataFor(hostname), ...needed]));
  });
}
