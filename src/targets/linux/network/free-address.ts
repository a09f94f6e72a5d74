import { realNodes } from '../../../edit/nodes/allocate';
import { Refusal } from '../../../edit/outcome';
import { parseAddress, usualSpelling } from '../../../net/address';
import { contains, formatCidr, hostRange } from '../../../net/subnet';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import type { Network } from '../../../spec/cluster-spec';

/** A virtual address must lie on one of these networks, and be nobody's. */
export function requireFreeAddress(project: Project, networks: readonly Network[], typed: string): void {
  const address = usualSpelling(typed);
  const network = networks.find(({ subnet }) => contains(hostRange(subnet), parseAddress(address)));
  if (!network && networks.length > 0) {
    throw new Refusal(
      `Type a free address on ${networks.map(({ subnet }) => formatCidr(subnet)).join(' or ')}.`,
    );
  }
  const node = realNodes(project).find((each) => Object.values(addressesOf(project, each)).includes(address));
  const holder = network?.gateway === address ? 'The gateway' : node?.hostname;
  if (holder) throw new Refusal(`${holder} has ${address} already. Type a free address.`);
}
