import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { type Address, formatAddress } from '../../../net/address';
import { type OwnAddress, ownAddresses, vipsOf } from '../../facts/addresses';
import { addressFixer } from '../../fixes/next-free-address';

interface Claim extends OwnAddress {
  readonly node: CheckedNode;
  /** Claims of one holder do not clash: the nodes of a group share their VIP. */
  readonly holder: string;
  readonly isVip?: boolean;
}

function claimsOf(node: CheckedNode): Claim[] {
  const vips = vipsOf(node).map(({ address, path, routerId }) => ({
    address,
    path,
    node,
    subnet: undefined,
    holder: `VIP ${routerId}`,
    isVip: true,
  }));
  const own = ownAddresses(node).map((address) => ({
    ...address,
    node,
    holder: `${node.name} ${address.device ?? ''}`,
  }));
  return [...vips, ...own];
}

function nameOf({ node, isVip, device }: Claim, withDevice: boolean): string {
  return isVip
    ? `the VIP of ${node.hostname}`
    : withDevice && device
      ? `${device} of ${node.hostname}`
      : node.hostname;
}

export default {
  id: 'duplicate-address',
  severity: 'error',
  explanation:
    'Two machines, two devices, or a machine and a VIP that have one address take each other’s traffic.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    single_address: 10.20.0.11',

  *checkCluster(cluster) {
    const byAddress = new Map<Address, Claim[]>();
    for (const claim of cluster.machines.flatMap(claimsOf)) {
      if (!byAddress.get(claim.address)?.push(claim)) byAddress.set(claim.address, [claim]);
    }
    const takeFree = addressFixer(cluster);
    for (const [address, claims] of byAddress) {
      if (claims.length < 2) continue;
      const holders = [
        ...new Map(claims.toReversed().map((claim) => [claim.holder, claim])).values(),
      ].reverse();
      const text = formatAddress(address);
      // The VIP keeps its address; then a node that /etc/hosts gives it to, or whose others end alike.
      const endsAlike = (own: OwnAddress): boolean =>
        own.address !== address && (own.address - address) % 256n === 0n;
      const rank = ({ isVip, node }: Claim): number =>
        isVip
          ? 0
          : (node.text(['linux', 'network', 'host', node.hostname, 'address']) === text ? 1 : 3) +
            (ownAddresses(node).some(endsAlike) ? 0 : 1);
      const ranked = holders.toSorted((a, b) => rank(a) - rank(b));
      const blamed = ranked.at(-1);
      if (!blamed || ranked.length < 2) continue;
      const isOneNode = holders.every((claim) => claim.node === blamed.node && !claim.isVip);
      const others = new Set(claims.map((claim) => claim.node));
      // Two files with one hostname are a file and its copy, and another address would not mend that.
      const isOneMachine = holders.every(({ node }) => node.hostname === blamed.node.hostname);
      yield {
        message: `${text} is the address of ${listed(ranked.map((claim) => nameOf(claim, isOneNode)))}, so traffic to it may reach the wrong one.`,
        path: blamed.path,
        // Two devices of one node clash through their class, which is one cause for all its nodes.
        isAboutKey: isOneNode,
        nodes: [blamed.node, ...others],
        severity: isOneNode ? 'warning' : 'error',
        fix:
          isOneMachine || holders.length > 2 || blamed.isVip
            ? undefined
            : takeFree(blamed, blamed.node.hostname),
      };
    }
  },
} satisfies Rule;
