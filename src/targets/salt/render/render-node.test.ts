import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formulaRevisions, maskSecrets } from '../../../spec/preview';
import { toPlain } from '../../../test-support/to-plain';
import { fromPlain } from '../../../yaml/plain';
import { detectFormula, detectKubernetesVersion } from './detect';
import { renderNode } from './render-node';
import { pillarLike, previewAt, recordedCases } from './test-support/pillars';

/** A file without its comments and layout. */
function meaning(path, text) {
  if (path.endsWith('.json') || path.includes('/cni/')) return JSON.parse(text);
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
  if (!path.endsWith('/interfaces')) return lines;
  return lines
    .join('\n')
    .split(/\n(?=auto |iface |source )/)
    .map((stanza) => stanza.split('\n').sort())
    .sort();
}

const messages = (preview) => preview.errors.map(({ message }) => message).join('\n');

test.each(recordedCases)('renders $name as Salt did', (recorded) => {
  const options = { formula: recorded.formula, kubernetesVersion: recorded.kubernetes_version };
  const previews = new Map(renderNode(recorded.pillar, options).map((each) => [each.path, each]));
  expect({ ...recorded.files, ...recorded.fails }).not.toEqual({});
  for (const [path, text] of Object.entries(recorded.files ?? {})) {
    expect(previews.get(path)?.errors, path).toEqual([]);
    expect(meaning(path, previews.get(path).text), path).toEqual(meaning(path, text));
  }
  for (const [path, cause] of Object.entries(recorded.fails ?? {})) {
    expect(messages(previews.get(path)), path).toContain(cause);
  }
  // The kubelet cases record that one file; the others record all.
  if (recorded.name.startsWith('kubelet')) return;
  const written = [...previews.keys()].filter((path) => !path.includes('if-down'));
  expect(written.sort()).toEqual(Object.keys({ ...recorded.files, ...recorded.fails }).sort());
});

describe('a file that Salt could not render', () => {
  test('names every missing key and has no text', () => {
    const pillar = pillarLike('compute-calico', {
      'kubernetes:pool:kubelet:address': undefined,
      'kubernetes:pool:host': undefined,
    });
    const preview = previewAt(pillar, '/etc/default/kubelet');
    expect(preview.text).toBeUndefined();
    expect(preview.errors.map(({ path }) => path.join(':'))).toEqual([
      'kubernetes:pool:kubelet:address',
      'kubernetes:pool:host:name',
    ]);
  });

  test.each([
    ['/etc/docker/daemon.json', 'docker:host:options', undefined, 'options is not set'],
    ['/etc/docker/daemon.json', 'docker:host:options:label', 'a"b', 'label holds a character'],
    ['/etc/resolv.conf', 'linux:network:resolv:dns', 5, 'dns is 5, and the formula needs a list'],
    ['/etc/default/etcd', 'etcd:server:token', undefined, 'token is not set'],
    ['/etc/default/kubelet', 'kubernetes:pool:network:engine', 'calico', 'calicoctl:image is not set'],
    [
      '/etc/cni/net.d/10-calico.conf',
      'kubernetes:pool:network:calico:etcd:members',
      [{ host: 'a' }],
      'members:0:port',
    ],
  ])('%s with %s = %j', (path, key, value, cause) => {
    const pillar = pillarLike('control-calico', { [key]: value });
    expect(messages(previewAt(pillar, path, { formula: '2018.11' }))).toContain(cause);
  });
});

test('etcd runs as a proxy for proxy: false, with the formula’s broken URLs', () => {
  const { text } = previewAt(
    pillarLike('control-calico', { 'etcd:server:proxy': false }),
    '/etc/default/etcd',
  );
  expect(text).toBe('ETCD_PROXY="on"\nETCD_INITIAL_CLUSTER="ctl01=http//10.0.0.11:2380"\n');
});

test('annotations point at the key behind a line, also after a value of several lines', () => {
  const pillar = pillarLike('control-calico', {
    'kubernetes:master:kubelet:daemon_opts': { a: 'x\ny', 'max-pods': 50 },
  });
  const { text, annotations } = previewAt(pillar, '/etc/default/kubelet');
  const noteOn = (start) => annotations.find(({ line }) => text.split('\n')[line - 1].startsWith(start));
  expect(noteOn('--max-pods').path).toEqual(['kubernetes', 'master', 'kubelet', 'daemon_opts', 'max-pods']);
  expect(noteOn('--v=')).toMatchObject({ path: ['kubernetes', 'master', 'verbosity'], isDefault: true });
  expect(noteOn('--kubeconfig').path).toBeUndefined();
});

test('masks tokens and the passwords in URLs, and nothing else', () => {
  const pillar = pillarLike('control-calico', {
    'etcd:server:token': 'ETCD',
    'docker:host:options': {
      'registry-mirrors': ['https://me:pw1@mirror'],
      'log-opts': { 'splunk-token': 'pw2', tag: 'x' },
    },
  });
  expect(maskSecrets(previewAt(pillar, '/etc/default/etcd'))).toContain(
    '\nETCD_INITIAL_CLUSTER_TOKEN="••••••••"',
  );
  expect(JSON.parse(maskSecrets(previewAt(pillar, '/etc/docker/daemon.json')))).toEqual({
    'registry-mirrors': ['https://me:••••••••@mirror'],
    'log-opts': { 'splunk-token': '••••••••', tag: 'x' },
  });
});

test.each([
  [{ engine: 'calico', etcd: {} }, '2017.09'],
  [{ engine: 'calico', calico: { etcd: {} } }, '2018.02'],
  [{ calico: { enabled: true } }, '2018.11'],
  [{ engine: 'none', etcd: {} }, '2018.11'],
])('the network %j is laid out for %s', (network, formula) => {
  expect(detectFormula(fromPlain({ kubernetes: { pool: { network } } }))).toBe(formula);
});

test.each([
  ['host:5000/hyperkube-amd64:v1.10.4-2', '1.10.4'],
  ['hyperkube:v1.9.1@sha256:1234', '1.9.1'],
  ['10.0.0.1:5000/hyperkube', undefined],
])('the image %s has version %s', (image, version) => {
  const pillar = pillarLike('compute-calico', { 'kubernetes:common:hyperkube:image': image });
  expect(detectKubernetesVersion(pillar)).toBe(version);
  expect(previewAt(pillar, '/etc/default/kubelet').incomplete).toHaveLength(version ? 0 : 1);
});

test('whatever a key holds, each preview has a text or says why not', () => {
  const pathsIn = (data, path = []) =>
    Object.entries(data).flatMap(([key, value]) => [
      [...path, key].join(':'),
      ...(value && typeof value === 'object' ? pathsIn(value, [...path, key]) : []),
    ]);
  const change = fc
    .constantFrom('control-calico', 'compute-opencontrail3', 'host-18-bond-vlan')
    .chain((name) =>
      fc.record({
        name: fc.constant(name),
        path: fc.constantFrom(...pathsIn(toPlain(pillarLike(name)))),
        value: fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }),
        formula: fc.constantFrom(...formulaRevisions),
      }),
    );
  const property = fc.property(change, ({ name, path, value, formula }) => {
    for (const { text, errors } of renderNode(pillarLike(name, { [path]: value }), { formula })) {
      expect(text !== undefined || errors.length > 0).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
