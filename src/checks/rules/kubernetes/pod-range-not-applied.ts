import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { enginesOf, networkPath } from '../../facts/engines';
import { etcdSetupPath } from '../../facts/ranges';
import type { Rule } from '../../rule';

export default {
  id: 'pod-range-not-applied',
  severity: 'warning',
  explanation:
    'The formula has no key for Calico’s pod range. Older models store it in etcd under /calico/v1, which only Calico 2 reads. For Calico 3, apply an IPPool with calicoctl and set no_default_pools, as new clusters do.',
  example:
    'parameters:\n  etcd:\n    server:\n      setup:\n        calico:\n          key: /calico/v1/ipam/v4/pool/10.128.0.0-16\n          value: \'{"cidr":"10.128.0.0/16"}\'',

  *checkSettings(node) {
    const image =
      node.text([...networkPath('pool'), 'calico', 'image']) ?? node.text([...networkPath('pool'), 'image']);
    const major = Number(/:v?(\d+)\.\d[^:/]*$/.exec(image ?? '')?.[1]);
    if (!(major >= 3) || !enginesOf(node, 'pool').includes('calico')) return;
    for (const [name, entry] of entriesOf(node.value(etcdSetupPath))) {
      const range = /^\/calico\/v1\/ipam\/v4\/pool\/(.+)-(\d+)$/
        .exec(textOf(dig(entry, 'key')) ?? '')
        ?.slice(1)
        .join('/');
      if (!range) continue;
      yield {
        message: `The pod range ${range} is stored under a Calico 2 key, which Calico ${major} does not read, so pods do not get their addresses from it.`,
        path: [...etcdSetupPath, name, 'key'],
        isAboutKey: true,
      };
    }
  },
} satisfies Rule;
