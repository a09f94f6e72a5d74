import type { ClusterNode } from '../spec/cluster-node';
import { textOf } from '../yaml/plain';
import { dig, isMapping, type Mapping, type Value } from '../yaml/value';
import { addressParam, networkOfParam } from './network-names';
import type { NodeContent } from './node-file';
import type { Project } from './project';

/** A node's address on each network, by the network's name. */
export type NodeAddresses = Readonly<Record<string, string>>;

const namedIn = new WeakMap<Mapping, string[]>();
const spelledOut = new WeakMap<NodeContent, NodeAddresses>();

/** The networks that have a `NAME_network_subnet` or `NAME_network_netmask` in a pillar. */
export function networksNamedIn(pillar: Value | undefined): readonly string[] {
  const params = dig(pillar, '_param');
  if (!isMapping(params)) return [];
  const known = namedIn.get(params);
  if (known) return known;
  const names: string[] = [];
  params.forEach((_, param) => {
    const name = /^([a-z][a-z\d]*)_network_(?:subnet|netmask)$/.exec(textOf(param) ?? '')?.[1];
    if (name) names.push(name);
  });
  namedIn.set(params, names);
  return names;
}

/** The addresses in a node's own file. Only a node whose file does not spell them out is resolved. */
export function addressesOf(project: Project, node: ClusterNode): NodeAddresses {
  const content = project.contentOf(node);
  const isMaster = node.role === 'master';
  const known = isMaster ? undefined : spelledOut.get(content);
  if (known) return known;

  let isSpelledOut = true;
  function resolved(param: string): string | undefined {
    isSpelledOut = false;
    return textOf(dig(project.addressPillar(node), '_param', param));
  }
  const networks = new Set([
    'control',
    ...[...content.params.keys()].flatMap((param) => networkOfParam(param) ?? []),
    ...(isMaster ? ['deploy', ...networksNamedIn(project.addressPillar(node))] : []),
  ]);
  const addresses: Record<string, string> = {};
  for (const network of networks) {
    const own = textOf(content.params.get(addressParam(network)));
    const address = own === undefined || own.includes('${') ? resolved(addressParam(network)) : own;
    if (address !== undefined) addresses[network] = address;
  }
  const masterDeploy = isMaster ? resolved('infra_config_deploy_address') : undefined;
  if (masterDeploy !== undefined) addresses.deploy ??= masterDeploy;
  if (isSpelledOut) spelledOut.set(content, addresses);
  return addresses;
}
