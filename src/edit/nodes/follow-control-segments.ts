import { formatAddress } from '../../net/address';
import { freeAddresses } from '../../net/ranges';
import { addressAtOffset, contains, formatCidr, hostRange } from '../../net/subnet';
import { originChain } from '../../reclass/origin';
import { apiVirtualAddress, subnetCarrying } from '../../spec/virtual-address';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { requireClusterFile, setAt } from '../sources';
import { realNodes, takenAddresses } from './allocate';

/** A virtual address moves between the nodes of one segment. So it follows them there, or gives way. */
export function followControlSegments(draft: Draft): void {
  const { project } = draft;
  if (project.racks.length === 0) return;
  const holders = realNodes(project, 'control').flatMap((node) => {
    const spec = project.specOf(node);
    const vip = apiVirtualAddress(spec);
    const subnet = vip && subnetCarrying(spec, vip);
    return subnet ? { node, vip, subnet } : [];
  });
  const [first] = holders;
  if (!first) return;
  const { node, vip, subnet } = first;
  if (holders.some((each) => each.subnet.first !== subnet.first)) {
    const { spanSegments } = project.target;
    spanSegments?.(draft);
    const outcome = spanSegments
      ? 'So each node now reaches the API through its own HAProxy on the loopback. The Cluster screen also offers your site’s load balancer.'
      : 'This target has no other way to the API, so put them on one subnet.';
    return draft.ask(`Control nodes on different subnets cannot share a virtual address. ${outcome}`);
  }
  if (contains(subnet, vip.value)) return;

  const [free] = freeAddresses(hostRange(subnet), takenAddresses(project), addressAtOffset(subnet, 10));
  if (free === undefined)
    throw new Refusal(`${formatCidr(subnet)} has no free address left for the API’s virtual address.`);
  const origin = originChain(project.inventory, project.resolve(node.name), vip.path).at(-1);
  if (origin) setAt(draft, project, origin, formatAddress(free), () => requireClusterFile(project));
  draft.ask(
    `The API’s virtual address follows the control nodes: ${formatAddress(vip.value)} becomes ${formatAddress(free)}.`,
  );
}
