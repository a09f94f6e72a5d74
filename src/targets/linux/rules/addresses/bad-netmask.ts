import type { Rule } from '../../../../findings/rule';
import { keyName, shown } from '../../../../findings/wording';
import { familyOf, parseAddress } from '../../../../net/address';
import { subnetOf } from '../../../../net/subnet';
import { isList, isMapping } from '../../../../yaml/value';
import { prefixOfNetmask } from '../../read-interfaces';

export default {
  id: 'bad-netmask',
  severity: 'error',
  explanation:
    'A netmask is a run of ones and then zeros, such as 255.255.255.0. A prefix length will do too, and IPv6 takes nothing else.',
  example: 'parameters:\n  _param:\n    control_network_netmask: 255.255.0.255',

  checkKey({ key, path, value }) {
    if (
      key?.type !== 'netmask' ||
      (value === null && path[0] === '_param') ||
      isMapping(value) ||
      isList(value)
    )
      return undefined;
    if (prefixOfNetmask(value) !== undefined) return undefined;
    return {
      message: `${path[0] === '_param' ? path[1] : keyName(path)} is ${shown(value)}, which is not a netmask, so the address or route that has it is refused.`,
      path,
    };
  },

  *checkSettings(node) {
    const holders = node.spec.interfaces.flatMap(({ path, routes }) => [
      [path, ''] as const,
      [path, '6'] as const,
      ...routes.map(({ name }) => [[...path, 'route', name], ''] as const),
    ]);
    for (const [holder, suffix] of holders) {
      const path = [...holder, `netmask${suffix}`];
      const [address, netmask] = [parseAddress(node.text([...holder, `address${suffix}`])), node.text(path)];
      if (address === undefined || prefixOfNetmask(netmask) === undefined || subnetOf(address, netmask))
        continue;
      const message = `${keyName(path)} is ${netmask}, which is no netmask for IPv${familyOf(address)}, so the address or route that has it is refused.`;
      yield { message, path };
    }
  },
} satisfies Rule;
