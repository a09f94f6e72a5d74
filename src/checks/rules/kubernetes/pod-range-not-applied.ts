import { applyPoolByFile } from '../../../engines/calico/salt/pool';
import type { Rule } from '../../../findings/rule';
import { rangeText } from '../../../findings/wording';
import { tagVersion } from '../../../spec/image-tag';
import { enginesIn } from '../../../targets/salt/engines-in-use';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { networkPath } from '../../facts/engines';

export default {
  id: 'pod-range-not-applied',
  severity: 'warning',
  explanation:
    'The formula has no key for Calico’s pod range. Older models store it in etcd under /calico/v1, which only Calico 2 reads. For Calico 3, apply an IPPool with calicoctl and set no_default_pools, as new clusters do.',
  example:
    'parameters:\n  etcd:\n    server:\n      setup:\n        calico:\n          key: /calico/v1/ipam/v4/pool/10.128.0.0-16\n          value: \'{"cidr":"10.128.0.0/16"}\'',

  needsRealLayers: true,
  ownFilesOnly: true,

  *checkSettings(node) {
    const use = enginesIn(node.pillar).find(({ engine }) => engine === 'calico');
    const range = node.spec.ranges.find(({ kind }) => kind === 'pods');
    if (!use || !range) return;
    const stored = entriesOf(node.value(['etcd', 'server', 'setup'])).find(([, entry]) =>
      textOf(dig(entry, 'key'))?.startsWith('/calico/v1/ipam/'),
    )?.[0];
    const image = node.value([...networkPath('pool'), ...use.under, 'image']);
    const isCalico2 = (tagVersion(image)?.major ?? (use.isOldLayout ? 2 : 3)) < 3;
    const isApplied = entriesOf(node.value(['linux', 'system', 'file'])).some(([, file]) =>
      textOf(dig(file, 'contents'))?.includes('IPPool'),
    );
    if (isCalico2 ? stored : isApplied && !stored) return;
    const reason = stored
      ? 'is stored under a Calico 2 key, which Calico 3 does not read'
      : 'is handed to Calico by nothing in the model';
    yield {
      message: `The pod range ${rangeText(range.value)} ${reason}, so ${isApplied ? 'that key has no effect' : 'pods get addresses from another range'}.`,
      path: stored ? ['etcd', 'server', 'setup', stored, 'key'] : range.path,
      isAboutKey: stored !== undefined,
      fix: () =>
        isCalico2 || range.path[0] !== '_param'
          ? undefined
          : {
              label: 'Apply the range as an IPPool',
              apply: (draft) => applyPoolByFile(draft, use),
            },
    };
  },
} satisfies Rule;
