import type { CheckedNode } from '../../../findings/checked-node';
import type { Rule, RuleProblem } from '../../../findings/rule';
import { shown } from '../../../findings/wording';
import { type Address, formatAddress, parseAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import type { ListedServer } from '../../../spec/node-spec';
import type { Sourced } from '../../../spec/sourced';

export default {
  id: 'member-is-no-node',
  severity: 'error',
  explanation:
    'Each etcd member must be the address on which a node’s etcd listens, under that node’s name. Each API back end must be a node, and the API’s address a node or a VIP.',
  example: 'parameters:\n  _param:\n    cluster_node02_address: 10.20.0.99',
  needsRealLayers: true,

  *checkCluster({ nodes: all, machines, samples }) {
    // Which addresses exist is not known while a node does not resolve.
    if (all.some((node) => !node.isSound && node.listing.source !== 'example')) return;
    const servers = machines.filter(({ spec }) => spec.etcd && !spec.etcd.isProxy);
    const boundTo = ({ spec }: CheckedNode): Address | undefined => parseAddress(spec.etcd?.host?.value);
    const listeners = new Map(servers.map((node) => [boundTo(node), node]));
    const holders = new Map<Address | undefined, CheckedNode>(
      machines.flatMap((node) =>
        [...node.spec.addresses, ...node.spec.virtualAddresses].map(({ value }) => [value, node]),
      ),
    );
    const hasApi = machines.length > 0 && samples.some(({ listing }) => listing.role === 'control');
    const isBalancedHere = servers.some(({ spec }) => spec.virtualAddresses.length > 0);

    function etcdProblem(address: Sourced<Address>, name: ListedServer['name']): RuleProblem | undefined {
      const { value, path } = address;
      const [listener, holder, text] = [listeners.get(value), holders.get(value), formatAddress(value)];
      if (!listener) {
        // A server whose own address is wrong has that finding already.
        if (holder && servers.includes(holder) && holders.get(boundTo(holder)) !== holder) return undefined;
        const whose = holder
          ? `belongs to ${holder.hostname}, where no etcd listens on it`
          : 'is the address of no node';
        return { message: `The etcd member ${text} ${whose}, so that member never joins.`, path };
      }
      if (!name || name.value === listener.spec.hostname?.value) return undefined;
      const named = servers.find((server) => server.hostname === name.value);
      // Two nodes on one address have their own finding.
      if (named && boundTo(named) === value) return undefined;
      const message = `The etcd member ${shown(name.value)} has the address ${text} of ${listener.hostname}, so etcd does not start there.`;
      return { message, path: named ? path : name.path };
    }

    for (const { spec, kind } of samples.filter(({ isSound }) => isSound)) {
      const { nodes } = kind;
      const members = spec.etcd?.members.value ?? [];
      for (const member of servers.length > 0 ? [...members, ...spec.etcdEndpoints] : []) {
        const { address } = member;
        const name = members.includes(member) ? member.name : undefined;
        const problem = address && !isLocal(address.value) && etcdProblem(address, name);
        if (problem) yield { ...problem, nodes };
      }
      const { backEnds, dialled } = spec.api;
      for (const address of hasApi
        ? [...backEnds.map((each) => each.address), isBalancedHere && dialled]
        : []) {
        if (!address || isLocal(address.value) || holders.has(address.value)) continue;
        const what = address === dialled ? 'API address' : 'API back end';
        const message = `The ${what} ${formatAddress(address.value)} belongs to no node, so requests to it fail.`;
        yield { message, path: address.path, nodes };
      }
    }
  },
} satisfies Rule;
