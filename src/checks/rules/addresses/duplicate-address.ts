import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { groupBy } from '../../../spec/group-by';
import type { OwnAddress } from '../../../spec/node-spec';
import { addressFixer } from '../../fixes/next-free-address';

interface Claim extends OwnAddress {
  readonly node: CheckedNode;
  /** Claims of one holder do not clash: the nodes of a group share their VIP. */
  readonly holder: string;
  readonly isVip?: boolean;
}

function claimsOf(node: CheckedNode): Claim[] {
  const { virtualAddresses, addresses } = node.spec;
  return [
    ...virtualAddresses.map(({ value, path, routerId }) => ({
      value,
      path,
      node,
      holder: `VIP ${routerId}`,
      isVip: true,
    })),
    ...addresses.map((own) => ({ node, holder: `${node.name} ${own.device ?? ''}`, ...own })),
  ];
}

/** The VIP keeps its address; then a node that /etc/hosts gives it to, or whose others end alike. */
function rank({ value, isVip, node: { spec, hostname } }: Claim): number {
  if (isVip) return 0;
  const isListed = spec.hostEntries.some(
    ({ names, address }) => address?.value === value && names.includes(hostname),
  );
  const endsAlike = spec.addresses.some((own) => own.value !== value && (own.value - value) % 256n === 0n);
  return (isListed ? 1 : 3) + (endsAlike ? 0 : 1);
}

function nameOf({ node, isVip, device }: Claim, withDevice: boolean): string {
  if (isVip) return `the VIP of ${node.hostname}`;
  return withDevice && device ? `${device} of ${node.hostname}` : node.hostname;
}

export default {
  id: 'duplicate-address',
  severity: 'error',
  explanation:
    'Two machines, two devices, or a machine and a VIP that have one address take each other’s traffic.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    single_address: 10.20.0.11',

  *checkCluster(cluster) {
    const takeFree = addressFixer(cluster);
    for (const [address, claims] of groupBy(cluster.machines.flatMap(claimsOf), ({ value }) => value)) {
      if (claims.length < 2) continue;
      const holders = [...groupBy(claims, ({ holder }) => holder).values()].map(([first]) => first);
      const ranked = holders
        .map((claim) => ({ ...claim, rank: rank(claim) }))
        .sort((a, b) => a.rank - b.rank);
      const blamed = ranked.at(-1);
      if (!blamed || ranked.length < 2) continue;
      // Control nodes that differ in a VIP's id are told so.
      if (
        holders.every(
          ({ isVip, node, path }) =>
            isVip && node.spec.role === 'control' && path.join() === blamed.path.join(),
        )
      )
        continue;
      const isOneNode = holders.every((claim) => claim.node === blamed.node && !claim.isVip);
      // Two files with one hostname are a file and its copy, and another address would not mend that.
      const isOneMachine = holders.every(({ node }) => node.hostname === blamed.node.hostname);
      yield {
        message: `${formatAddress(address)} is the address of ${listed(ranked.map((claim) => nameOf(claim, isOneNode)))}, so traffic to it may reach the wrong one.`,
        path: blamed.path,
        // Two devices of one node clash through their class, which is one cause for all its nodes.
        isAboutKey: isOneNode,
        nodes: [blamed.node, ...claims.map(({ node }) => node)],
        severity: isOneNode ? 'warning' : 'error',
        fix:
          isOneMachine || holders.length > 2 || blamed.isVip
            ? undefined
            : takeFree(blamed, blamed.node.hostname),
      };
    }
  },
} satisfies Rule;
