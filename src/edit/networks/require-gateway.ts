import { familyOf, formatAddress, parseAddress } from '../../net/address';
import { isLinkLocal } from '../../net/special-ranges';
import { contains, formatCidr, hostRange } from '../../net/subnet';
import { addressesOf } from '../../project/node-addresses';
import type { Project } from '../../project/project';
import type { Network } from '../../spec/cluster-spec';
import { realNodes } from '../nodes/allocate';
import { Refusal } from '../outcome';
import { apiAddressOf } from '../sources';

/** A gateway in its usual spelling. A master may route for the others, as it often does on a deploy network. */
export function requireGateway(
  project: Project,
  { name, subnet }: Pick<Network, 'name' | 'subnet'>,
  text: string,
): string {
  const address = parseAddress(text);
  const isOnLink = familyOf(subnet.first) === 6 && isLinkLocal(address ?? 0n);
  if (address === undefined || !(isOnLink || contains(hostRange(subnet), address)))
    throw new Refusal(`Type a host’s address on the ${name} network, ${formatCidr(subnet)}.`);
  const gateway = formatAddress(address);
  const node = realNodes(project).find(
    (each) => each.role !== 'master' && addressesOf(project, each)[name] === gateway,
  );
  const holder = apiAddressOf(project) === address ? 'The API' : node?.hostname;
  if (holder) throw new Refusal(`${holder} has ${gateway} already. Type the router’s address.`);
  return gateway;
}
