import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { holds } from '../../../spec/sourced';

/** Other types, such as Open vSwitch's, get their addresses in their own ways. */
const plainTypes = [undefined, 'eth', 'bond', 'vlan', 'bridge'];

export default {
  id: 'address-and-method-differ',
  severity: 'error',
  explanation:
    'An interface gets its address only with proto: static, and with that it needs one. Under dhcp the address is unused too, which is a warning, since the server may give the same.',
  example: 'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          proto: manual',

  *checkSettings({ spec: { interfaces } }) {
    for (const device of interfaces) {
      const { name, proto, addressText, lower, type, isEnabled, isDynamic } = device;
      if (!isEnabled || !plainTypes.includes(type) || (isDynamic && proto !== 'dhcp')) continue;
      // A port's address has its own finding, and Salt hands it on to the bridge.
      const isPort = interfaces.some(
        (upper) => ['bridge', 'bond'].includes(upper.type ?? '') && holds(upper.lower, name),
      );
      const inherits =
        type === 'bridge' && interfaces.some((port) => port.addressText && holds(lower, port.name));
      const path = [...device.path, 'proto'];
      // A second, IPv6 address is set beside DHCP too.
      const isUnused =
        proto === 'manual' ? (device.address ?? device.ipv6?.address) : proto === 'dhcp' && device.address;
      if (proto === 'static' && addressText === undefined && !inherits) {
        const message = `${name} has proto: static and no address, so it does not come up.`;
        yield { message, path, fix: changeValue(proto, 'manual') };
      } else if (isUnused && !isPort) {
        yield {
          message: `${name} has proto: ${proto}, so it does not get the address that the model gives it.`,
          path,
          severity: proto === 'dhcp' ? 'warning' : 'error',
          fix: changeValue(proto, 'static'),
        };
      }
    }
  },
} satisfies Rule;
