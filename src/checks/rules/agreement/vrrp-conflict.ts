import { blame } from '../../../findings/blame';
import type { CheckedNode } from '../../../findings/checked-node';
import { changeValue } from '../../../findings/edit-entry';
import type { CheckedCluster, ClusterProblem, Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { familyOf, formatAddress } from '../../../net/address';
import { groupBy } from '../../../spec/group-by';
import type { VrrpInstance } from '../../../spec/programs';
import { subnetHolding } from '../../facts/used-networks';
import { witnesses } from '../../facts/witnesses';

interface Member extends VrrpInstance {
  readonly node: CheckedNode;
  /** Its addresses, which tell its group from others. */
  readonly group: string;
}

function hearEachOther(cluster: CheckedCluster, a: Member, b: Member): boolean {
  const [one, other] = [a.addresses[0], b.addresses[0]];
  if (one === undefined || other === undefined || familyOf(one) !== familyOf(other)) return false;
  if (a.node === b.node) return a.device === b.device;
  if (a.group === b.group || a.unicast || b.unicast) return false;
  const subnet = subnetHolding(cluster, one);
  return subnet !== undefined && subnet.first === subnetHolding(cluster, other)?.first;
}

function* sharedIds(cluster: CheckedCluster, members: readonly Member[]): Generator<ClusterProblem> {
  const byId = groupBy(members, ({ routerId }) => Number(routerId.value));
  const free = Array.from({ length: 255 }, (_, index) => index + 1).filter((id) => !byId.has(id));
  for (const [id, rivals] of byId) {
    const pairs = rivals.flatMap((member, index) => {
      const other = rivals.slice(0, index).find((each) => hearEachOther(cluster, each, member));
      return other ? { member, other } : [];
    });
    for (const same of groupBy(pairs, ({ member, other }) =>
      [member.group, other.group].sort().join(),
    ).values()) {
      const [{ member, other }] = same;
      const next = free.find((each) => each > id) ?? free[0];
      yield {
        message: `The VIPs ${other.group} and ${member.group} have the VRRP id ${id} on one network, so keepalived takes each one’s adverts for the other’s.`,
        ...blame(member.routerId, other.node === member.node ? other.routerId : undefined),
        nodes: same.flatMap((pair) => [pair.member.node, pair.other.node]),
        // A parameter may give both their id.
        fix: (site, project) =>
          member.name !== other.name &&
          next !== undefined &&
          site.sourcePath?.at(-1) === member.routerId.path.at(-1)
            ? changeValue(id, next)(site, project)
            : undefined,
      };
    }
  }
}

function* unheardPeers(members: readonly Member[]): Generator<ClusterProblem> {
  for (const peers of groupBy(members, ({ group, routerId }) => `${group} ${routerId.value}`).values()) {
    for (const { unicast, node, group } of peers) {
      const left = peers.filter(
        (peer) =>
          unicast && peer.node !== node && !unicast.peers.value.some((each) => each === peer.unicast?.source),
      );
      if (left.length === 0) continue;
      yield {
        message: `${node.hostname} sends its VRRP adverts by unicast, and not to ${listed(left.map((peer) => peer.node.hostname))}, so two nodes take ${group}.`,
        path: unicast?.peers.path,
        nodes: [node],
      };
    }
  }
}

export default {
  id: 'vrrp-conflict',
  severity: 'error',
  explanation:
    'Each group of virtual addresses on a network needs a VRRP id of its own. With unicast, each node of a group lists all the others as its peers.',
  example:
    'parameters:\n  keepalived:\n    cluster:\n      instance:\n        ingress:\n          address: 10.20.0.9\n          interface: ens4\n          password: Zk3x9Qpw\n          priority: 100\n          virtual_router_id: 60',

  *checkCluster(cluster) {
    const members = witnesses(cluster).flatMap((node) =>
      node.spec.vrrp.map((each) => ({
        ...each,
        node,
        group: each.addresses.map(formatAddress).sort().join(', '),
      })),
    );
    yield* sharedIds(cluster, members);
    yield* unheardPeers(members);
  },
} satisfies Rule;
