import { expect, test } from 'vitest';
import { podRangeOf } from '../../spec/engine';
import { fromPlain } from '../../yaml/plain';
import type { Value } from '../../yaml/value';
import { enginesIn } from './engines-in-use';
import { renderEngineFiles } from './render/kubernetes/engine-files';

const [on, off] = [{ enabled: true }, { enabled: false }];

function pillarWith(network: object): Value {
  return fromPlain({ kubernetes: { master: { ...on, network }, pool: { ...on, network } } });
}

// From the formula's map.jinja and pool/init.sls, at each of the three revisions.
test.each([
  [{ calico: on, flannel: off }, ['calico']],
  [{ calico: on, flannel: on }, ['calico', 'flannel']],
  [{ calico: { enabled: 0 } }, []],
  [{ calico: { enabled: 'false' } }, ['calico']],
  [{ engine: 'flannel' }, ['flannel']],
  [{ engine: 'flannel', calico: on }, ['calico']],
  [{ engine: 'flannel', calico: off }, []],
  [{ engine: 'calico', calico: off }, ['calico']],
  [{ engine: 'calico', flannel: on }, ['calico', 'flannel']],
  [{ engine: 'none', calicoctl: { image: 'calico/ctl' } }, []],
  [{ engine: 'opencontrail', version: 4 }, ['opencontrail4']],
  [{ opencontrail: on }, ['opencontrail3']],
])('the network %j runs %j, and gets the CNI files of no other engine', (network, ids) => {
  const pillar = pillarWith(network);
  const engines = enginesIn(pillar).map(({ engine }) => engine);
  expect(engines.map(({ id }) => id)).toEqual(ids);
  const files = renderEngineFiles(pillar, {}).map(({ path }) => path);
  expect(files.filter((path) => !engines.some(({ family }) => path.includes(family)))).toEqual([]);
});

test.each([
  [{ engine: 'flannel', private_ip_range: '10.1.0.0/16' }, '10.1.0.0/16'],
  [{ engine: 'flannel', flannel: { private_ip_range: '10.1.0.0/16' } }, undefined],
  [{ flannel: { ...on, private_ip_range: '10.2.0.0/16' }, private_ip_range: '10.1.0.0/16' }, '10.2.0.0/16'],
  [{ opencontrail: { ...on, version: 4, pod_subnets: '10.3.0.0/16' } }, '10.3.0.0/16'],
])('the pod range of %j is read where its revision reads it', (network, range) => {
  expect(podRangeOf(enginesIn(pillarWith(network))[0])).toBe(range);
});
