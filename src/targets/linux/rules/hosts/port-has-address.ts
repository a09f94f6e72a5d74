import type { Rule } from '../../../../findings/rule';
import { holds } from '../../../../spec/sourced';
import { dig } from '../../../../yaml/value';

export default {
  id: 'port-has-address',
  severity: 'warning',
  explanation:
    'Salt copies a port’s settings to its bridge, so the bridge gets the port’s address and gateway as well. A route on a port or on a bond’s member carries nothing. Put all these on the bridge or bond, and give the port proto: manual.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        br0:\n          enabled: true\n          type: bridge\n          proto: manual\n          use_interfaces:\n          - ens4',

  *checkSettings({ spec: { interfaces } }) {
    for (const upper of interfaces.filter(({ type }) => type === 'bridge' || type === 'bond')) {
      for (const port of interfaces.filter(({ name }) => holds(upper.lower, name))) {
        const key = ['address', 'gateway', 'address6', 'gateway6', 'route'].find((name) =>
          dig(port.settings, name),
        );
        if (!key) continue;
        const effect =
          upper.type === 'bridge' && key !== 'route' && dig(upper.settings, key) === undefined
            ? `the bridge inherits that ${key} and both devices have it`
            : `that ${key} does not work`;
        yield {
          message: `${port.name} has its own ${key} while it is part of ${upper.name}, so ${effect}.`,
          path: [...port.path, key],
          isAboutKey: true,
        };
      }
    }
  },
} satisfies Rule;
