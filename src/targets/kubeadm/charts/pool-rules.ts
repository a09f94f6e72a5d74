import type { CheckedNode } from '../../../findings/checked-node';
import type { RuleProblem } from '../../../findings/rule';
import type { TopicRule } from '../../../findings/target';
import { listed, rangeNames, shown } from '../../../findings/wording';
import { type Address, familyOf, formatAddress } from '../../../net/address';
import { contains, overlaps } from '../../../net/subnet';
import { formats } from '../../../spec/formats';
import { addressingFor } from '../../../spec/interface';
import { entryPaths, itemPaths } from '../../../spec/sourced';
import { kubeadmExample } from '../example';
import { chartPath, isInstalled, manifestPath, poolPath } from './chart-entries';
import { firstNode } from './cluster-nodes';

const poolExample = (range: string): string =>
  kubeadmExample('charts:', '  metallb:', '    enabled: true', '    addresses:', `    - ${range}`);

function* poolProblems(node: CheckedNode): Generator<RuleProblem> {
  for (const path of itemPaths(node.pillar, poolPath)) {
    const text = node.text(path);
    const advice = text !== undefined && formats.addressPool(text);
    if (advice) yield { message: `MetalLB refuses the range ${shown(text)}. ${advice}`, path };
  }
  const { pools, ranges } = node.spec;
  const services = ranges.flatMap(({ kind, value }) => (kind === 'services' ? familyOf(value.first) : []));
  for (const [index, { value, path }] of pools.entries()) {
    const twin = pools.slice(0, index).find((other) => overlaps(other.value, value));
    const rival = ranges.find((range) => overlaps(range.value, value));
    const start = `MetalLB’s range ${node.text(path)} overlaps`;
    const isServed = services.length === 0 || services.includes(familyOf(value.first));
    if (!isServed) {
      const message = `No Service can take an address of ${node.text(path)}, since the cluster has no IPv${familyOf(value.first)} service range.`;
      yield { message, path, severity: 'warning' };
    } else if (twin)
      yield { message: `${start} ${node.text(twin.path)}, so MetalLB refuses the pool.`, path };
    else if (rival)
      yield { message: `${start} the ${rangeNames[rival.kind]}, whose addresses are in use.`, path };
  }
  const objects = entryPaths(node.pillar, manifestPath()).flatMap((path) => itemPaths(node.pillar, path));
  const hasOwnPool = objects.some((path) => node.text([...path, 'kind']) === 'IPAddressPool');
  if (!hasOwnPool && itemPaths(node.pillar, poolPath).length === 0) {
    const message = 'MetalLB has no address pool, so no Service gets an address.';
    yield {
      message,
      path: chartPath('metallb', 'enabled'),
      related: [chartPath('metallb')],
      severity: 'warning',
    };
  }
  if (
    node.text(['kubeadm', 'proxy', 'mode']) === 'ipvs' &&
    !node.isOn(['kubeadm', 'proxy', 'ipvs', 'strictARP'])
  ) {
    const message =
      'In the mode ipvs every node answers for MetalLB’s addresses. Set kubeadm:proxy:ipvs:strictARP to true.';
    yield { message, path: ['kubeadm', 'proxy', 'mode'], severity: 'warning' };
  }
}

const badPool: TopicRule = {
  id: 'bad-address-pool',
  topic: 'addresses',
  severity: 'error',
  explanation:
    'Each range of MetalLB’s pool is a subnet, or two addresses with a dash between them. It overlaps no other, nor the pod or service range. No pool at all, a range of a family that Services lack, or ipvs without strictARP, is a warning.',
  example: poolExample('10.20.0.200-250'),
  checkSettings: (node) => (isInstalled(node.pillar, 'metallb') ? poolProblems(node) : []),
};

const addressInPool: TopicRule = {
  id: 'pool-holds-address',
  topic: 'addresses',
  severity: 'error',
  explanation:
    'MetalLB may give any address of its pool to a Service, so the pool must hold no address of a node, a gateway or the API. A pool outside the nodes’ networks, which needs a route to it, is a warning.',
  example: poolExample('10.20.0.0/24'),

  *checkCluster(cluster) {
    const node = firstNode(cluster);
    if (!node || node.spec.pools.length === 0) return;
    const holders = new Map<Address | undefined, string>([[node.spec.api.address?.value, 'the API']]);
    for (const { hostname, spec } of cluster.machines) {
      for (const { value } of spec.addresses) holders.set(value, hostname);
      for (const { value } of spec.gateways) if (!holders.has(value)) holders.set(value, 'a gateway');
    }
    for (const { value: pool, path } of node.spec.pools) {
      const held = [...holders].flatMap(([address, holder]) =>
        address !== undefined && contains(pool, address) ? `${formatAddress(address)} of ${holder}` : [],
      );
      const isOnNetwork = cluster.machines.some(({ spec }) =>
        spec.interfaces.some((device) => {
          const { subnet } = addressingFor(device, pool.first);
          return subnet
            ? contains(subnet.value, pool.first) && contains(subnet.value, pool.last)
            : device.isDynamic;
        }),
      );
      const start = `MetalLB’s range ${node.text(path)}`;
      const { nodes } = node.kind;
      if (held.length > 0)
        yield { message: `${start} holds ${listed(held)}, which a Service may take.`, path, nodes };
      else if (!isOnNetwork) {
        const message = `${start} is not within a network of the nodes, so it is reached only if a router leads there.`;
        yield { message, path, nodes, severity: 'warning' };
      }
    }
  },
};

export const poolRules: readonly TopicRule[] = [badPool, addressInPool];
