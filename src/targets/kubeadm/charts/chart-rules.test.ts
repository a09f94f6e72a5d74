import { expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { exampleOf, found, pillar, plant, projectFor, replaced } from '../../../test-support/planted';
import { parseYaml } from '../../../yaml/parse';
import { kubeadmCluster } from '../../../test-support/clusters';
import { secretPaths } from './object-faults';

const made = (options = {}) => kubeadmCluster({ name: 'demo', ...options });
const demo = made();

/** A rule's findings for its example or for these settings, each as "severity: message | line". */
function told(id, settings?, files = demo) {
  const yaml =
    settings === undefined ? exampleOf(id) : typeof settings === 'string' ? settings : pillar(settings);
  return found(id, plant(yaml, files)).map(
    ({ severity, message, at }) => `${severity}: ${message} | ${at[1]}`,
  );
}
const one = (pattern) => [expect.stringMatching(pattern)];
const poolOf = (ranges) => ({
  'kubeadm:charts:metallb:enabled': true,
  'kubeadm:charts:metallb:addresses': ranges,
});

it.each(['calico', 'cilium', 'flannel'])('finds nothing in a new cluster with %s', (engine) => {
  expect(checkProject(projectFor(made({ engine })))).toEqual([]);
});

it('engine-chart-count', () => {
  const id = 'engine-chart-count';
  expect(told(id)).toEqual(one(/^error: No network engine .* \| enabled: false$/));
  expect(told(id, { 'kubeadm:charts:cilium:chart': 'cilium' })).toEqual(
    one(/^error: Two .* Calico and Cilium.* \| cilium:$/),
  );
  expect(
    told(id, { 'kubeadm:charts:calico:enabled': false, 'kubeadm:charts:antrea:chart': 'antrea' }),
  ).toEqual(one(/^warning/));
});

it('pod-mtu-too-large', () => {
  const id = 'pod-mtu-too-large';
  expect(told(id)).toEqual(one(/MTU of 1500.* only 1450 .* \| mtu: 1500$/));
  expect(told(id, { 'kubeadm:charts:calico:mtu': 1450 })).toEqual([]);
  expect(told(id, pillar({ 'nic:ens4:mtu': 1400 }, 'kubernetes/compute.yml'))).toEqual(
    one(/only 1350 .* \| mtu: 1400$/),
  );
});

it('engine-needs-one-subnet', () => {
  const id = 'engine-needs-one-subnet';
  const flannel = made({ engine: 'flannel' });
  const apart = replaced(flannel, 'nodes/cmp02.demo.local.yml', '10.20.0.22', '10.21.0.22');
  expect(told(id, undefined, flannel)).toEqual([]);
  expect(told(id, undefined, apart)).toEqual(
    one(/cmp02 has 10.21.0.22, outside 10.20.0.0\/24.* \| encapsulation: none$/),
  );
});

it('small-pod-range covers a kubeadm cluster', () => {
  const settings = { 'kubeadm:cluster:networking:podSubnet': '10.128.0.0/22' };
  expect(told('small-pod-range', settings, made({ engine: 'cilium' }))).toEqual(
    one(/too small for 5 nodes: Cilium/),
  );
  expect(told('small-pod-range', settings)).toEqual([]);
});

it('bad-release', () => {
  expect(told('bad-release')).toEqual(one(/version is not valid. Type an exact version.* \| version: 3.x$/));
  expect(told('bad-release', { 'kubeadm:charts:a': '{chart: a, version: 1.0.0, namespace: a}' })).toEqual(
    one(/a:repository is not set.* \| a: /),
  );
  expect(told('bad-release', { 'kubeadm:charts:a': '{enabled: false}' })).toEqual([]);
  const source = '{repository: "oci://r.example.org", chart: a, version: 1.0.0-rc.1, namespace: a}';
  expect(told('bad-release', { 'kubeadm:charts:My_App': source })).toEqual(one(/name that cannot be used/));
  expect(told('bad-release', { 'kubeadm:charts:calico-crds': source })).toEqual(
    one(/release that calico brings/),
  );
});

it('bad-manifest', () => {
  expect(told('bad-manifest')).toEqual(
    one(/Object 1 of kubeadm:manifests:teams has no apiVersion,.* \| - kind: Namespace$/),
  );
  const bundle = (item) => ({ 'kubeadm:manifests:a': `[{apiVersion: v1, kind: List, items: [${item}]}]` });
  expect(told('bad-manifest', bundle('{apiVersion: v1, kind: Pod, metadata: {name: a}}'))).toEqual([]);
  expect(told('bad-manifest', bundle('{apiVersion: v1, kind: Pod}'))).toEqual(one(/no metadata.name/));
  expect(told('bad-manifest', { 'kubeadm:manifests:../a': '[]' })).toEqual(one(/name that cannot be used/));
});

it('secret-in-add-on', () => {
  const [{ message, at }] = found('secret-in-add-on', plant(exampleOf('secret-in-add-on'), demo));
  expect(message).toMatch(/values:adminPassword holds a secret/);
  expect(message).not.toContain('opensesame');
  expect(at[1]).toBe('adminPassword: opensesame');
  const secret = ['', '- kind: Secret', '  stringData:', '    key: opensesame'].join('\n      ');
  expect(told('secret-in-add-on', { 'kubeadm:manifests:a': secret })).toEqual(
    one(/stringData holds a secret/),
  );
});

it.each([
  ['env: [{name: DB_PASSWORD, value: 1234}]', ['env:0:value']],
  ['url: postgres://me:word@db/a', ['url']],
  ['flannel: {psk: abc}', ['flannel:psk']],
  ['tls: {key: "-----BEGIN PRIVATE KEY-----"}', ['tls:key']],
  [
    '{existingSecret: a, secretKeys: {adminPassword: key}, secretName: a, usePassword: true, password: ""}',
    [],
  ],
  ['{automountServiceAccountToken: false, token: "{{ .Values.a }}", bearerToken: /var/run/token}', []],
  ['{kind: Secret, type: kubernetes.io/service-account-token, data: {}}', []],
])('tells a secret from its name in %s', (yaml, paths) => {
  expect(secretPaths(parseYaml(yaml).value).map((path) => path.join(':'))).toEqual(paths);
});

it('kubelet-certificates', () => {
  const id = 'kubelet-certificates';
  expect(told(id)).toEqual(one(/metrics-server cannot verify.* \| serverTLSBootstrap: false$/));
  expect(told(id, { 'kubeadm:charts:kubelet-csr-approver:enabled': false })).toEqual(
    one(/kubectl logs fails/),
  );
  expect(
    told(id, { 'kubeadm:kubelet:serverTLSBootstrap': false, 'kubeadm:charts:metrics-server:enabled': false }),
  ).toEqual([]);
});

it('add-on-of-some-nodes', () => {
  expect(told('add-on-of-some-nodes')).toEqual(
    one(/metallb is set where ctl01 does not see it.* \| metallb:$/),
  );
  expect(told('add-on-of-some-nodes', { 'kubeadm:charts:metallb:enabled': true })).toEqual([]);
});

it('bad-address-pool', () => {
  const id = 'bad-address-pool';
  expect(told(id)).toEqual(one(/^error: MetalLB refuses the range .* \| - 10.20.0.200-250$/));
  expect(told(id, poolOf('[10.20.0.250-10.20.0.200]'))).toEqual(one(/refuses the range/));
  expect(told(id, poolOf('[10.20.0.192/27, 10.20.0.200/32]'))).toEqual(one(/overlaps 10.20.0.192\/27/));
  expect(told(id, poolOf('[10.254.1.0/24]'))).toEqual(one(/overlaps the service range/));
  expect(told(id, poolOf('[]'))).toEqual(one(/^warning: MetalLB has no address pool/));
  expect(told(id, poolOf('[10.20.0.200 - 10.20.0.250]'))).toEqual([]);
  expect(told(id, poolOf('["fd00::/120"]'))).toEqual(one(/^warning: .* no IPv6 service range/));
  expect(told(id, { ...poolOf('[10.20.0.192/27]'), 'kubeadm:proxy:mode': 'ipvs' })).toEqual(one(/strictARP/));
});

it('pool-holds-address', () => {
  const id = 'pool-holds-address';
  expect(told(id)).toEqual(one(/^error: .* holds 10.20.0.10 of the API, .* \| - 10.20.0.0\/24$/));
  expect(told(id, poolOf('[10.10.0.22-10.10.0.30]'))).toEqual(one(/holds 10.10.0.22 of cmp02,/));
  expect(told(id, poolOf('[10.10.0.1/32]'))).toEqual(one(/of a gateway/));
  expect(told(id, poolOf('[192.168.7.0/28]'))).toEqual(one(/^warning: .* not within a network/));
  expect(told(id, poolOf('[10.20.0.23-10.20.0.30]'))).toEqual([]);
});
