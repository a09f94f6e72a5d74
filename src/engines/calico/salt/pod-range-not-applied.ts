import { parseCidr } from '../../../net/subnet';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import type { EngineRule } from '../../salt-part';
import { applyPoolByFile, etcdSetup, isCalico2 } from './pool';

export default {
  id: 'pod-range-not-applied',
  severity: 'warning',
  explanation:
    'The formula has no key for Calico’s pod range. Older models store it in etcd under /calico/v1, which only Calico 2 reads. For Calico 3, apply an IPPool with calicoctl and set no_default_pools, as new clusters do.',
  example:
    'parameters:\n  etcd:\n    server:\n      setup:\n        calico:\n          key: /calico/v1/ipam/v4/pool/10.128.0.0-16\n          value: \'{"cidr":"10.128.0.0/16"}\'',
  needsRealLayers: true,
  ownFilesOnly: true,

  *check({ pillar }, use) {
    const range = use.ranges.find(({ text }) => parseCidr(text));
    if (use.role !== 'master' || !range) return;
    const stored = entriesOf(dig(pillar, ...etcdSetup)).find(([, entry]) =>
      textOf(dig(entry, 'key'))?.startsWith('/calico/v1/ipam/'),
    )?.[0];
    const isOld = isCalico2(pillar, use);
    const isApplied = entriesOf(dig(pillar, 'linux', 'system', 'file')).some(([, file]) =>
      textOf(dig(file, 'contents'))?.includes('IPPool'),
    );
    if (isOld ? stored : isApplied && !stored) return;
    const reason = stored
      ? 'is stored under a Calico 2 key, which Calico 3 does not read'
      : 'is handed to Calico by nothing in the model';
    yield {
      message: `The pod range ${range.text} ${reason}, so ${isApplied ? 'that key has no effect' : 'pods get addresses from another range'}.`,
      path: stored ? [...etcdSetup, stored, 'key'] : range.path,
      isAboutKey: stored !== undefined,
      fix: () =>
        isOld || range.path[0] !== '_param'
          ? undefined
          : { label: 'Apply the range as an IPPool', apply: (draft) => applyPoolByFile(draft, pillar, use) },
    };
  },
} satisfies EngineRule;
