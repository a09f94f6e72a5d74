import { soundFamilies } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import { holds } from '../../../spec/sourced';

export default {
  id: 'wrong-host-entry',
  severity: 'warning',
  explanation: 'An entry of /etc/hosts that has a node’s name should give one of that node’s addresses.',
  example: 'parameters:\n  linux:\n    network:\n      host:\n        cmp01:\n          address: 10.20.0.99',
  needsRealLayers: true,
  isLastResort: true,

  *checkCluster({ machines, samples }) {
    const byHostname = new Map(machines.map((node) => [node.hostname, node]));
    for (const { node, nodes } of soundFamilies(samples)) {
      for (const { names, address } of node.spec.hostEntries) {
        const named = names.map((name) => byHostname.get(name)).find(Boolean);
        if (!named || !address || isLocal(address.value)) continue;
        const { addresses, interfaces } = named.spec;
        const mayHaveIt = holds(addresses, address.value) || interfaces.some((each) => each.isDynamic);
        if (addresses.length === 0 || mayHaveIt) continue;
        yield {
          message: `/etc/hosts gives ${named.hostname} the address ${formatAddress(address.value)} while it has ${listed(addresses.map(({ value }) => formatAddress(value)))}, so its name leads elsewhere.`,
          path: address.path,
          nodes,
        };
      }
    }
  },
} satisfies Rule;
