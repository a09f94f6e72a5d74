import { listSegments } from '../../../edit/networks/list-segments';
import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { familyOf } from '../../../net/address';
import { type Cidr, contains, formatCidr, overlaps, type Subnet } from '../../../net/subnet';
import { networkIn, segmentsOf } from '../../../project/segments';
import { groupBy } from '../../../spec/group-by';
import { addressingFor, interfaceReaching, isOnlyWayOut, mainRoutes } from '../../../spec/interface';
import type { Sourced } from '../../../spec/sourced';

interface Member {
  readonly node: CheckedNode;
  readonly network: string;
  readonly subnet: Sourced<Cidr>;
}

/** Undefined where the model does not describe the device, or a default route leads everywhere. */
function routedFrom({ node: { spec }, subnet: { value: own } }: Member): Subnet[] | undefined {
  const device = interfaceReaching(spec.interfaces, own.first);
  if (!device || isOnlyWayOut(spec.interfaces, device, own.first)) return undefined;
  const derived = spec.segmentRoutes.flatMap(({ destinations }) => destinations);
  const stated = mainRoutes(spec.interfaces).flatMap(({ destination }) => destination ?? []);
  return [addressingFor(device, own.first).subnet ?? [], ...derived, ...stated]
    .flat()
    .map(({ value }) => value);
}

export default {
  id: 'unreachable-segment',
  severity: 'warning',
  explanation:
    'A node needs a route to each other subnet of its network, or its traffic for those leaves by another network, or not at all. The editor makes the routes from NAME_network_segments and the rack’s gateway. Two subnets that overlap cannot be routed to each other, which is an error.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    rack_name: r2\n    single_address: 10.20.2.21\n    control_network_subnet: 10.20.2.0/24',

  *checkCluster({ machines, samples }) {
    if (!machines.some(({ spec }) => spec.rack)) return;
    const members = samples
      .filter(({ isMachine }) => isMachine)
      .flatMap((node) =>
        [...node.spec.statedSubnets].flatMap(([network, subnet]): Member[] =>
          node.spec.addresses.some(({ value }) => contains(subnet.value, value))
            ? [{ node, network, subnet }]
            : [],
        ),
      );
    for (const [network, all] of groupBy(members, (each) => each.network)) {
      const subnets = [...new Map(all.map(({ subnet: { value } }) => [formatCidr(value), value]))];
      for (const member of all) {
        const { node, subnet } = member;
        const own = formatCidr(subnet.value);
        const others = subnets.filter(
          ([cidr, { first }]) => cidr !== own && familyOf(first) === familyOf(subnet.value.first),
        );
        const problem = { path: subnet.path, nodes: node.kind.nodes };
        const clashing = others.filter(([, other]) => overlaps(other, subnet.value));
        const [wider] = clashing.find(([, other]) => other.prefix < subnet.value.prefix) ?? [];
        if (wider) {
          const message = `The ${network} subnet ${own} lies within ${wider}, whose nodes take it to be on their own link and never answer through the router.`;
          yield { ...problem, message, severity: 'error' };
        }
        const routed = clashing.length === 0 && others.length > 0 ? routedFrom(member) : undefined;
        const missing = others.filter(([, to]) =>
          routed?.every((each) => !contains(each, to.first) || !contains(each, to.last)),
        );
        if (missing.length === 0) continue;
        yield {
          ...problem,
          message: `The nodes on ${own} have no route to ${listed(missing.map(([cidr]) => cidr))} on the ${network} network.`,
          fix: (_, project) => {
            const segments = segmentsOf(project).filter(({ name }) => name === network);
            const isKnown = (cidr: string): boolean =>
              segments.some((each) => formatCidr(each.subnet) === cidr);
            const canRoute =
              networkIn(project, node.listing.rack, network)?.gateway &&
              [own, ...missing.map(([cidr]) => cidr)].every(isKnown);
            return canRoute ? { label: 'Add the routes between the racks', apply: listSegments } : undefined;
          },
        };
      }
    }
  },
} satisfies Rule;
