import type { Rule } from '../../../../findings/rule';
import { rangeText } from '../../../../findings/wording';
import { bitsOf, familyOf } from '../../../../net/address';

export default {
  id: 'service-range-size',
  severity: 'error',
  explanation:
    'The API server takes a service range of 8 to about a million addresses, so from a /29 to a /12. For kubeadm, conflicting-fields says so.',
  example: 'parameters:\n  kubernetes:\n    master:\n      service_addresses: 10.224.0.0/11',

  *checkSettings({ spec: { ranges, role } }) {
    for (const { kind, value, path } of role === 'control' ? ranges : []) {
      const bits = bitsOf[familyOf(value.first)];
      const [widest, narrowest] = [bits - 20, bits - 3];
      if (kind !== 'services' || (widest <= value.prefix && value.prefix <= narrowest)) continue;
      const size = value.prefix < widest ? `larger than a /${widest}` : `smaller than a /${narrowest}`;
      yield {
        message: `The service range ${rangeText(value)} is ${size}, so the API server does not start.`,
        path,
      };
    }
  },
} satisfies Rule;
