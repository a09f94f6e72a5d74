import { expect, test } from 'vitest';
import { afterAction, fieldsOf, pillarOf, withFields } from '../../../test-support/changed-model';
import { saltCluster } from '../../../test-support/clusters';
import { FormSession } from '../../../test-support/form-session';
import { addonsForm } from './addons-form';

const created = saltCluster({ serviceRange: '10.96.0.0/16' });
const secrets = 'classes/cluster/demo/infra/secrets.yml';
const filesWith = (files, text) =>
  [...files].filter(([, content]) => content.includes(text)).map(([path]) => path);

test.each(['dashboard', 'helm', 'netchecker', 'virtlet', 'containerd'])(
  '%s goes on, and off without a trace',
  (id) => {
    const on = withFields(created, addonsForm, { [id]: true });
    const { common } = pillarOf(on, 'ctl01').kubernetes;
    expect((common.addons[id] ?? common[id]).enabled).toBe(true);
    expect(Object.keys(fieldsOf(on, addonsForm)).length).toBeGreaterThan(
      Object.keys(fieldsOf(created, addonsForm)).length,
    );
    expect(withFields(on, addonsForm, { [id]: false })).toEqual(created);
  },
);

test('the namespaces that add-ons need are created, and only those', () => {
  let files = withFields(created, addonsForm, {
    netchecker: true,
    virtlet: true,
    'addon-namespace': 'first',
  });
  files = withFields(files, addonsForm, { 'addon-namespace': 'second' });
  const { master, common } = pillarOf(files, 'ctl01').kubernetes;
  expect(Object.keys(master.namespace)).toEqual(['kube-system', 'netchecker', 'second']);
  expect(common.addons.virtlet.namespace).toBe('second');
});

test('the CRI proxy’s settings reach compute nodes', () => {
  const files = withFields(created, addonsForm, { virtlet: true, 'criproxy-version': 'v0.14.0' });
  expect(pillarOf(files, 'cmp01').kubernetes.common.addons.virtlet).toMatchObject({
    enabled: true,
    criproxy_version: 'v0.14.0',
  });
});

test('ExternalDNS gets an etcd address in the service range, and a zone apart from the cluster’s domain', () => {
  const files = withFields(created, addonsForm, {
    externaldns: true,
    'externaldns-domain': 'apps.example.org',
  });
  expect(pillarOf(files, 'ctl01').kubernetes.common.addons).toMatchObject({
    externaldns: { enabled: true, domain: 'apps.example.org' },
    coredns: { domain: 'cluster.local', etcd: { client_address: '10.96.0.15' } },
  });
});

test('a DNS provider’s secret is kept as typed in the secrets file, and goes with the provider', () => {
  const typed = '{"key": "${x}"}';
  const google = withFields(created, addonsForm, {
    externaldns: true,
    'externaldns-provider': 'google',
    'externaldns-project': '123',
    'externaldns-key': typed,
  });
  expect(pillarOf(google, 'ctl01').kubernetes.common.addons.externaldns.google_options).toEqual({
    project: '123',
    key: typed,
  });
  expect(filesWith(google, '"key"')).toEqual([secrets]);
  for (const host of ['cmp01', 'cfg01']) expect(JSON.stringify(pillarOf(google, host))).not.toContain('${x}');
  expect(filesWith(withFields(google, addonsForm, { 'externaldns-provider': 'aws' }), 'google')).toEqual([]);
});

test('OpenStack needs all that cloud-config.conf does, and leaves nothing when turned off', () => {
  const answers = {
    auth_url: 'https://keystone.example.org/v3',
    username: 'k8s',
    password: 'hunter2x',
    tenant_name: 'lab',
  };
  expect(() => afterAction(created, addonsForm, 'cloud-openstack', answers)).toThrow(/Subnet id/);
  const files = afterAction(created, addonsForm, 'cloud-openstack', { ...answers, subnet_id: '42' });
  expect(pillarOf(files, 'cmp01').kubernetes.common.cloudprovider).toEqual({
    enabled: true,
    provider: 'openstack',
    params: { ...answers, subnet_id: '42', region: 'RegionOne', domain_name: 'default' },
  });
  expect(filesWith(files, 'hunter2x')).toEqual([expect.stringMatching(/\/secrets.yml$/)]);
  expect(JSON.stringify(pillarOf(files, 'cfg01'))).not.toContain('hunter2x');
  expect(afterAction(files, addonsForm, 'cloud-off')).toEqual(created);
});

test('Reset of the DNS provider takes its options along', () => {
  const session = new FormSession(withFields(created, addonsForm, { externaldns: true }), addonsForm);
  session.set('externaldns-provider', 'aws');
  expect(session.reset('externaldns-provider').changes).toEqual({});
});

test('the etcd behind CoreDNS takes no address outside the service range', () => {
  const values = { externaldns: true, 'externaldns-etcd': '172.20.1.9' };
  expect(() => withFields(created, addonsForm, values)).toThrow('service range, 10.96.0.0/16');
});
