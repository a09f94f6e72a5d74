import { editFix } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { isAddress } from '../../../../net/address';

/** The keys that take only IPv4, each with its counterpart. */
const counterparts = { address: 'ipv6ipaddr', gateway: 'ipv6gateway' };

export default {
  id: 'ipv6-dropped',
  severity: 'error',
  explanation:
    'Salt drops an IPv6 address under an interface’s address or gateway without a word. It belongs under ipv6ipaddr, with ipv6netmask and ipv6gateway, and those need enable_ipv6: true.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          ipv6ipaddr: fd00:20::11\n          ipv6netmask: 64\n          ipv6gateway: fd00:20::1',

  *checkSettings(node) {
    for (const { name, path, isEnabled, type } of node.spec.interfaces) {
      if (!isEnabled || type?.includes('ovs')) continue;
      const at = (key: string): typeof path => [...path, key];
      for (const [key, other] of Object.entries(counterparts)) {
        const text = node.text(at(key));
        if (text && isAddress(text.split('/')[0] ?? '', [6]))
          yield {
            message: `Salt drops the IPv6 ${key} ${text} of ${name}. It belongs under ${other}.`,
            path: at(key),
          };
      }
      const address = node.text(at('ipv6ipaddr'));
      if (!address || node.isOn(at('enable_ipv6'))) continue;
      const isOff = node.value(at('enable_ipv6')) !== undefined;
      yield {
        message: `The ipv6ipaddr ${address} of ${name} is dropped, since enable_ipv6 is ${isOff ? 'off' : 'not set'}.`,
        path: at('ipv6ipaddr'),
        isAboutKey: true,
        severity: isOff ? 'warning' : 'error',
        fix: ({ file, sourcePath }) =>
          sourcePath && !isOff
            ? editFix('Set enable_ipv6', file, {
                set: [...sourcePath.slice(0, -1), 'enable_ipv6'],
                value: true,
              })
            : undefined,
      };
    }
  },
} satisfies Rule;
