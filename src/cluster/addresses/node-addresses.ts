import { entriesOf, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import type { ClusterNode } from '../cluster-node';
import type { Project } from '../project';
import { addressParam, networkOfParam } from './network-names';

/** A node's address on each network, by the network's name. */
export type NodeAddresses = Readonly<Record<string, string>>;

/** The networks that have a `NAME_network_subnet` or `NAME_network_netmask` in a pillar. */
export function networksNamedIn(pillar: Value | undefined): string[] {
  return entriesOf(dig(pillar, '_param')).flatMap(
    ([param]) => /^([a-z][a-z\d]*)_network_(?:subnet|netmask)$/.exec(param)?.[1] ?? [],
  );
}

/** The addresses in a node's own file. Only a node whose file does not spell them out is resolved. */
export function addressesOf(project: Project, node: ClusterNode): NodeAddresses {
  const { params } = project.contentOf(node);
  const resolved = (param: string): string | undefined =>
    textOf(dig(project.resolve(node.name).parameters, '_param', param));
  const networks = new Set([
    'control',
    ...[...params.keys()].flatMap((param) => networkOfParam(param) ?? []),
  ]);
  const addresses: Record<string, string> = {};
  if (node.role === 'master') {
    for (const network of ['deploy', ...networksNamedIn(project.master?.parameters)]) networks.add(network);
  }
  for (const network of networks) {
    const own = textOf(params.get(addressParam(network)));
    const address = own === undefined || own.includes('${') ? resolved(addressParam(network)) : own;
    if (address !== undefined) addresses[network] = address;
  }
  const masterDeploy = node.role === 'master' ? resolved('infra_config_deploy_address') : undefined;
  if (masterDeploy !== undefined) addresses.deploy ??= masterDeploy;
  return addresses;
}
