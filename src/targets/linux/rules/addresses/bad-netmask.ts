import type { Rule } from '../../../../findings/rule';
import { keyName, shown } from '../../../../findings/wording';
import { isList, isMapping } from '../../../../yaml/value';
import { prefixOfNetmask } from '../../read-interfaces';

export default {
  id: 'bad-netmask',
  severity: 'error',
  explanation:
    'A netmask is a run of ones and then zeros, such as 255.255.255.0. Salt also takes a prefix length.',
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
} satisfies Rule;
