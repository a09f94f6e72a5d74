import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { shown } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import type { Path } from '../../../yaml/value';
import { ownAddresses, vipsOf } from '../../facts/addresses';
import { enginesOf, networkPath, rolesOf } from '../../facts/engines';
import { addressOf } from '../../facts/interfaces';

/** The service layer gives Calico its lists whatever the engine. */
function etcdLists(node: CheckedNode): Path[] {
  const calico = rolesOf(node).filter((role) => enginesOf(node, role).includes('calico'));
  return [
    ['etcd', 'server', 'members'],
    ['kubernetes', 'master', 'etcd', 'members'],
    ...calico.flatMap((role) =>
      [[], ['calico']].map((under) => [...networkPath(role), ...under, 'etcd', 'members']),
    ),
  ];
}

const backEnds = ['haproxy', 'proxy', 'listen', 'k8s_secure', 'servers'];
const apiHost = ['kubernetes', 'pool', 'apiserver', 'host'];
const bindPath = ['etcd', 'server', 'bind', 'host'];

export default {
  id: 'member-is-no-node',
  severity: 'error',
  explanation:
    'Each etcd member must be the address on which a node’s etcd listens, under that node’s name. Each API back end must be a node, and the API’s address a node or a VIP.',
  example: 'parameters:\n  _param:\n    cluster_node02_address: 10.20.0.99',
  needsRealLayers: true,

  *checkCluster({ nodes, machines, samples }) {
    // Which addresses exist is not known while a node does not resolve.
    if (nodes.some((node) => !node.isSound && node.listing.source !== 'example')) return;
    const servers = machines.filter(
      (node) =>
        node.isOn(['etcd', 'server', 'enabled']) && node.value(['etcd', 'server', 'proxy']) === undefined,
    );
    const listeners = new Map(servers.map((node) => [addressOf(node.value(bindPath)), node]));
    const holders = new Map(
      machines.flatMap((node) =>
        [...ownAddresses(node), ...vipsOf(node)].map(({ address }) => [address, node]),
      ),
    );
    // A server whose own address is wrong has that finding already.
    const isServerAstray = (node: CheckedNode): boolean =>
      holders.get(addressOf(node.value(bindPath)) ?? -1n) !== node;

    for (const node of samples.filter((sample) => sample.isSound)) {
      const { nodes: affected } = node.kind;
      const entries = (list: Path): Path[] => node.items(list).map((_, index) => [...list, index]);
      for (const member of servers.length > 0 ? etcdLists(node).flatMap(entries) : []) {
        const path = [...member, 'host'];
        const address = addressOf(node.value(path));
        if (address === undefined || isLocal(address)) continue;
        const [listener, holder, name] = [
          listeners.get(address),
          holders.get(address),
          node.text([...member, 'name']),
        ];
        const text = formatAddress(address);
        if (!listener && !(holder && servers.includes(holder) && isServerAstray(holder))) {
          const whose = holder
            ? `belongs to ${holder.hostname}, where no etcd listens on it`
            : 'is the address of no node';
          yield {
            message: `The etcd member ${text} ${whose}, so that member never joins.`,
            path,
            nodes: affected,
          };
        } else if (
          listener &&
          member[0] === 'etcd' &&
          name !== undefined &&
          name !== listener.text(['linux', 'system', 'name'])
        ) {
          const named = servers.find((server) => server.hostname === name);
          // Two nodes on one address have their own finding.
          if (named?.text(bindPath) === text) continue;
          const message = `The etcd member ${shown(name)} has the address ${text} of ${listener.hostname}, so etcd does not start there.`;
          yield { message, path: named ? path : [...member, 'name'], nodes: affected };
        }
      }
      const hasApi = machines.length > 0 && samples.some((sample) => sample.listing.role === 'control');
      for (const path of hasApi ? [...entries(backEnds).map((entry) => [...entry, 'host']), apiHost] : []) {
        const address = addressOf(node.value(path));
        const isBalancedElsewhere = path === apiHost && !servers.some((server) => vipsOf(server).length > 0);
        if (address === undefined || isLocal(address) || holders.has(address) || isBalancedElsewhere)
          continue;
        const what = path === apiHost ? 'API address' : 'API back end';
        yield {
          message: `The ${what} ${formatAddress(address)} belongs to no node, so requests to it fail.`,
          path,
          nodes: affected,
        };
      }
    }
  },
} satisfies Rule;
