import { usualSpelling } from '../net/address';
import { byIdentity } from '../spec/by-identity';
import type { ClusterNode } from '../spec/cluster-node';
import { entriesWhere, textOf } from '../yaml/plain';
import { dig } from '../yaml/value';
import { addressParam, ipv6Side, networkOfParam } from './network-names';
import type { NodeContent } from './node-file';
import type { Project } from './project';

/** A node's address on each network, by the network's name. */
export type NodeAddresses = Readonly<Record<string, string>>;

const spelledOut = new WeakMap<NodeContent, NodeAddresses>();

/** The networks that have a `NAME_network_subnet` or `NAME_network_netmask` among the `_param` values. */
export const networksNamedIn = byIdentity((params): readonly string[] =>
  entriesWhere(params, (param) => param.includes('_network_')).flatMap(([param]) => {
    const [, name, suffix] = /^([a-z][a-z\d]*)_network_(?:subnet|netmask)(6?)$/.exec(param) ?? [];
    return name === undefined ? [] : suffix ? ipv6Side(name) : name;
  }),
);

/** Addresses are compared as texts, so each is in its usual spelling. */
export function usuallySpelt(addresses: NodeAddresses = {}): NodeAddresses {
  return Object.fromEntries(Object.entries(addresses).map(([name, text]) => [name, usualSpelling(text)]));
}

/** The addresses in a node's own file. Only a node whose file does not spell them out is resolved. */
export function addressesOf(project: Project, node: ClusterNode): NodeAddresses {
  const content = project.contentOf(node);
  const isMaster = node.role === 'master';
  const known = isMaster ? undefined : spelledOut.get(content);
  if (known) return known;

  const lookedUp: string[] = [];
  function resolved(param: string): string | undefined {
    lookedUp.push(param);
    return textOf(dig(project.addressPillar(node), '_param', param));
  }
  const networks = new Set([
    'control',
    ...[...content.params.keys()].flatMap((param) => networkOfParam(param) ?? []),
    ...(isMaster ? ['deploy', ...networksNamedIn(dig(project.addressPillar(node), '_param') ?? null)] : []),
  ]);
  const addresses: Record<string, string> = {};
  for (const network of networks) {
    const own = textOf(content.params.get(addressParam(network)));
    const address = own === undefined || own.includes('${') ? resolved(addressParam(network)) : own;
    if (address !== undefined) addresses[network] = usualSpelling(address);
  }
  const masterDeploy = isMaster ? resolved('infra_config_deploy_address') : undefined;
  if (masterDeploy !== undefined && !('deploy' in addresses)) addresses.deploy = masterDeploy;
  if (lookedUp.length === 0) spelledOut.set(content, addresses);
  return addresses;
}
