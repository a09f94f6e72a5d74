import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import { entriesOf, textsOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { ownAddresses } from '../../facts/addresses';
import { addressOf } from '../../facts/interfaces';
import { byFamily } from '../../node-kinds';

const hostsPath = ['linux', 'network', 'host'];

export default {
  id: 'wrong-host-entry',
  severity: 'warning',
  explanation: 'An entry of /etc/hosts that has a node’s name should give one of that node’s addresses.',
  example: 'parameters:\n  linux:\n    network:\n      host:\n        cmp01:\n          address: 10.20.0.99',
  needsRealLayers: true,
  isLastResort: true,

  *checkCluster({ machines, samples }) {
    const byHostname = new Map(machines.map((node) => [node.hostname, node]));
    for (const kin of byFamily(samples)) {
      const node = kin.find((sample) => sample.isSound);
      if (!node) continue;
      for (const [key, entry] of entriesOf(node.value(hostsPath))) {
        const named = textsOf(dig(entry, 'names'))
          .map((name) => byHostname.get(name))
          .find(Boolean);
        const address = addressOf(dig(entry, 'address'));
        const own = named ? ownAddresses(named) : [];
        if (!named || address === undefined || isLocal(address) || own.length === 0) continue;
        if (own.some((each) => each.address === address) || named.interfaces.some((each) => each.isDynamic))
          continue;
        yield {
          message: `/etc/hosts gives ${named.hostname} the address ${formatAddress(address)} while it has ${listed(own.map((each) => formatAddress(each.address)))}, so its name leads elsewhere.`,
          path: [...hostsPath, key, 'address'],
          nodes: kin.flatMap(({ kind }) => kind.nodes),
        };
      }
    }
  },
} satisfies Rule;
