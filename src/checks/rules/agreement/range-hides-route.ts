import type { Rule } from '../../../findings/rule';
import { rangeNames, rangeText } from '../../../findings/wording';
import { parseAddress } from '../../../net/address';
import { contains, overlaps } from '../../../net/subnet';
import { runsKubelet } from '../../../spec/cluster-node';
import { mainRoutes } from '../../../spec/interface';
import { holds } from '../../../spec/sourced';

export default {
  id: 'range-hides-route',
  severity: 'warning',
  explanation:
    'Docker’s bridge and the pod and service ranges must not take addresses that a node has to reach elsewhere: those of a static route, or of a nameserver. A route that leads into the cluster is no mistake.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          route:\n            office:\n              address: 172.31.0.0\n              netmask: 255.255.0.0\n              gateway: 10.20.0.1',

  *checkCluster({ samples, machines }) {
    const sound = samples.filter(({ isSound }) => isSound);
    const ofCluster = sound.find(({ spec }) => spec.role === 'control')?.spec.ranges ?? [];
    const isNode = (address: bigint | undefined): boolean =>
      machines.some(({ spec }) => holds(spec.addresses, address) || holds(spec.virtualAddresses, address));
    for (const { spec, kind } of sound) {
      const ranges = [
        // Docker moves its default bridge out of the way.
        ...spec.ranges.filter((range) => range.kind === 'bridge' && !range.isDefault),
        ...ofCluster.filter(
          (range) => runsKubelet(spec) && (range.kind === 'pods' || range.kind === 'services'),
        ),
      ];
      const routes = mainRoutes(spec.interfaces);
      for (const range of ranges) {
        const name = `${rangeNames[range.kind]} ${rangeText(range.value)}`;
        const common = { related: [range.path], nodes: kind.nodes, cause: range.kind };
        for (const { destination, gateway } of routes) {
          if (!destination || destination.value.prefix === 0 || !overlaps(destination.value, range.value))
            continue;
          // A route to all of a range, or a summary around it, is how a site routes to its pods.
          if (
            range.kind !== 'bridge' &&
            (destination.value.prefix <= range.value.prefix || !gateway || isNode(gateway.value))
          )
            continue;
          const message = `The route to ${rangeText(destination.value)} overlaps the ${name}, so the node cannot reach those addresses in both.`;
          yield { message, path: destination.path, ...common };
        }
        // The cluster's own DNS is a service.
        for (const { value, path } of range.kind === 'services' ? [] : spec.nameservers) {
          if (!contains(range.value, parseAddress(value)) || parseAddress(value) === range.value.address)
            continue;
          yield {
            message: `The nameserver ${value} lies in the ${name}, so the node may not reach it.`,
            path,
            ...common,
          };
        }
      }
    }
  },
} satisfies Rule;
