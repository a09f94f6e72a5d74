import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { shown } from '../../../../findings/wording';
import type { Interface } from '../../../../spec/interface';
import { textOf } from '../../../../yaml/plain';
import { dig, type Value } from '../../../../yaml/value';

export default {
  id: 'two-gateways',
  severity: 'error',
  explanation:
    'A node has one default route, unless the interfaces have different metrics. Without linux:network:resolv, a second gateway key, even an empty one, also keeps Salt from compiling.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          gateway: 10.20.0.1',

  *checkSettings(node) {
    const hasResolv = node.value(['linux', 'network', 'resolv']) !== undefined;
    const gateway = ({ settings }: Interface): Value | undefined => dig(settings, 'gateway');
    const metric = ({ settings }: Interface): string => textOf(dig(settings, 'metric')) ?? '0';
    const routed = node.spec.interfaces.filter((each) =>
      hasResolv ? gateway(each) && each.isEnabled : gateway(each) !== undefined,
    );
    for (const each of routed) {
      const first = routed.find((other) => !hasResolv || metric(other) === metric(each));
      if (!first || first === each || (!hasResolv && node.kind.isApproximate)) continue;
      const effect = hasResolv
        ? 'the second interface fails to come up'
        : 'without linux:network:resolv Salt cannot compile the network';
      yield {
        message: `There are two default gateways, ${shown(gateway(first))} on ${first.name} and ${shown(gateway(each))} on ${each.name}, so ${effect}.`,
        path: [...each.path, 'gateway'],
        isAboutKey: true,
        fix: removeKey('gateway'),
      };
    }
  },
} satisfies Rule;
