import { describe, expect, it } from 'vitest';
import { formats } from '../../spec/formats';
import type { Key } from '../../spec/key';
import { targets } from '../../targets/all-targets';
import { createCluster } from '../../targets/create-cluster';
import { found, pillar, plant, projectFor } from '../../test-support/planted';
import { checkProject } from '../check-project';

it('malformed-value', () => {
  expect(found('malformed-value')).toEqual([
    {
      severity: 'error',
      message:
        'etcd:server:image cannot be https://registry.lab/etcd:v3.3. Type an image in lower case with no scheme, such as registry.example.org/team/name:v1.',
      at: ['planted.yml', 'image: https://registry.lab/etcd:v3.3'],
      on: 'ctl01 ctl02 ctl03',
    },
  ]);
  expect(
    found('malformed-value', pillar({ 'linux:network:resolv:options': '[rotate, ndots=5]' })),
  ).toMatchObject([{ severity: 'warning', message: expect.stringContaining('ndots=5') }]);
  const route = '{address: 10.40.0.0, netmask: 255.255.0.0}';
  expect(found('malformed-value', pillar({ 'nic:ens4:route:office': route }))).toEqual([]);
});

it('says once what a rule of its own or the rendering says too, and shows no password', () => {
  const yaml = pillar({
    'kubeadm:node:taints': '[gpu]',
    'kubeadm:runtime:dataFolder': 'containers',
    'kubeadm:runtime:registries:lab:mirrors': '["https://me:hush@cache.lab"]',
    'kubeadm:firewall:mirrors:charts': 'https://me:hush@lab',
  });
  const findings = checkProject(projectFor(plant(yaml, createCluster({ name: 'demo', target: 'kubeadm' }))));
  expect(findings.map(({ rule }) => rule)).toEqual([
    'bad-label-or-taint',
    'cannot-render',
    'cannot-render',
    'malformed-value',
  ]);
  expect(JSON.stringify(findings)).not.toContain('hush');
});

function* keysUnder(key: Key, path: string[] = []): Iterable<[string, Key]> {
  yield [path.join(':'), key];
  if (key.hasOwnRules) return;
  for (const [name, child] of Object.entries({ ...key.children, ...(key.each && { '*': key.each }) }))
    yield* keysUnder(child, [...path, name]);
}

describe.each(targets)('the keys of $label', ({ keys }) => {
  const all = [...keysUnder(keys)].filter(([path]) => !path.startsWith('_param'));
  const pathsWhere = (test: (path: string, key: Key) => unknown): string[] =>
    all.filter(([path, key]) => test(path, key)).map(([path]) => path);

  it('describe the items of whatever has a format, so that those are checked', () => {
    expect(pathsWhere((_, key) => key.format && ['list', 'mapping'].includes(key.type) && !key.each)).toEqual(
      [],
    );
  });

  it('give every image its format', () => {
    expect(pathsWhere((path, key) => /image$/i.test(path) && key.type === 'text' && !key.format)).toEqual([]);
  });

  it('have defaults that fit their formats', () => {
    const isMisfit = (_, { format, default: usual }: Key): unknown =>
      format && typeof usual === 'string' && usual !== '' && formats[format](usual);
    expect(pathsWhere(isMisfit)).toEqual([]);
  });
});
