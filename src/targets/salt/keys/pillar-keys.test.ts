import { expect, it } from 'vitest';
import { keyAt } from '../../../spec/describe-key';
import { sharedPath } from '../../../test-support/environment';
import { readFolder } from '../../../test-support/folders';
import { parseYaml } from '../../../yaml/parse';
import { entriesOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { baseLayer } from '../base-layer/base-layer';
import { pillarKeys } from './pillar-keys';

const at = (name) =>
  keyAt(
    pillarKeys,
    name.split(':').map((step) => (/^\d+$/.test(step) ? Number(step) : step)),
  );

it('describes keys under names of the user’s, in lists, and with a prefix', () => {
  expect(at('linux:network:interface:bond0.10:mtu')).toMatchObject({ type: 'integer', default: 1500 });
  expect(at('etcd:server:~members:2:host').type).toBe('host');
  expect(at('kubernetes:master:token:admin').secret).toBe(true);
  expect(at('kubernetes:pool:network:cni:image').movedTo.join(':')).toBe(
    'kubernetes:pool:network:calico:cni_image',
  );
});

it('describes parameters by name and by pattern', () => {
  expect(at('_param:single_address').type).toBe('address');
  expect(at('_param:kubernetes_compute_node07_storage_address').help).toContain('on the storage network');
  expect(at('_param:grafana_password').secret).toBe(true);
});

it.each(['nginx:server', 'kubernetes:pool:constructor', 'kubernetes:__proto__', '_param:motto'])(
  'knows nothing of %s',
  (name) => expect(at(name)).toBeUndefined(),
);

function unknownKeys(value, path) {
  return entriesOf(value).flatMap(([name, item]) => {
    if (keyAt(pillarKeys, [...path, name])) return unknownKeys(item, [...path, name]);
    return keyAt(pillarKeys, path).closed ? [[...path, name].join(':')] : [];
  });
}

it('knows every key that the bundled and the upstream layers set', () => {
  const upstream = sharedPath('models/upstream-base');
  const texts = [...baseLayer.values(), ...(upstream ? readFolder(upstream).values() : [])];
  expect(texts.flatMap((text) => unknownKeys(dig(parseYaml(text).value, 'parameters'), []))).toEqual([]);
});
