import { expect, it } from 'vitest';
import { kubeadmCluster } from '../../test-support/clusters';
import { exampleOf, pillar, plant, report } from '../../test-support/planted';

const cluster = kubeadmCluster();
const salt = (id, settings, file?) => report(id, pillar(settings, file));
const kubeadm = (id, settings) => report(id, plant(pillar(settings), cluster));

it('address-and-method-differ', () => {
  const id = 'address-and-method-differ';
  expect(report(id)).toMatch(/^error: ens4 has proto: manual.*\n.*\n.*\n.*Change it to static \(mends it\)$/);
  expect(kubeadm(id, { 'nic:ens4:proto': 'dhcp' })).toMatch(/^warning: ens4 has proto: dhcp/);
  const spare = (proto) => ({ 'nic:ens5': `{enabled: true, type: eth, proto: ${proto}}` });
  expect(salt(id, spare('static'))).toMatch(/^error: ens5 has proto: static and no address/);
  expect(salt(id, spare('manual'))).toBe('');
});

it('nameserver-loop', () => {
  const id = 'nameserver-loop';
  const servers = (list) => ({ 'linux:network:resolv:~dns': list });
  expect(report(id)).toMatch(/127.0.0.53 is on the loopback/);
  expect(kubeadm(id, servers("['::1']"))).toMatch(/::1 is on the loopback/);
  expect(salt(id, servers('[10.254.0.10, 8.8.8.8]'))).toMatch(/the cluster’s own/);
  expect(salt(id, servers('[127.0.0.1]'), 'infra/config.yml')).toBe('');
  expect(
    salt(id, {
      ...servers('[127.0.0.1]'),
      'kubernetes:master:kubelet:daemon_opts:resolv-conf': '/etc/pods.conf',
    }),
  ).toBe('');
});

it('harmful-setting', () => {
  const id = 'harmful-setting';
  expect(report(id)).toMatch(/ip_forward is 0, so.*\n.*\n.*\n.*\(mends it\)$/);
  expect(salt(id, { 'kubernetes:master:auth:mode': 'RBAC' })).toMatch(/Node authoriser/);
  expect(salt(id, { 'kubernetes:master:apiserver:daemon_opts:anonymous-auth': false })).toBe('');
  expect(kubeadm(id, { 'kubeadm:cluster:apiServer:extraArgs:anonymous-auth': false })).toMatch(
    /health probes/,
  );
  expect(kubeadm(id, { 'kubeadm:kubelet:resolvConf': '/etc/resolv.conf' })).toMatch(/forwards to itself/);
});

it('finds an open API server for either target', () => {
  const id = 'unsafe-setting';
  expect(salt(id, { 'kubernetes:master:apiserver:insecure_address': '0.0.0.0' })).toMatch(
    /is 0.0.0.0, so.*\n.*\n.*\n.*\(mends it\)$/,
  );
  expect(salt(id, { 'kubernetes:master:auth:mode': 'AlwaysAllow' })).toMatch(/mode is AlwaysAllow/);
  expect(salt(id, { 'kubernetes:master:~auth': '{}' })).toMatch(/is not set, which means AlwaysAllow/);
  expect(salt(id, { 'kubernetes:master:kubelet:daemon_opts:anonymous-auth': true })).toBe('');
  expect(kubeadm(id, { 'kubeadm:cluster:apiServer:extraArgs:authorization-mode': 'AlwaysAllow' })).toMatch(
    /anything/,
  );
});

it('idle-setting', () => {
  const id = 'idle-setting';
  expect(report(id)).toMatch(/name_servers .* no effect: linux:network:resolv.*\n.*\n.*\n.*\(mends it\)$/);
  expect(salt(id, { 'nic:ens5': '{enabled: true, type: eth, proto: dhcp, mtu: 9000}' })).toMatch(
    /mtu is 9000, .* dhcp/,
  );
  expect(salt(id, { 'keepalived:cluster:instance:kube_apiserver_vip:track_script': 'gone' })).toMatch(
    /no script/,
  );
});

it('ipv6-dropped', () => {
  const id = 'ipv6-dropped';
  expect(report(id)).toMatch(/^error: .*fd00:20::11 .* enable_ipv6 is not set.*\n.*\n.*\n.*\(mends it\)$/);
  expect(salt(id, { 'nic:ens4:address': 'fd00:20::11' })).toMatch(/drops the IPv6 address fd00:20::11/);
});

it('formula-not-applied', () => {
  const id = 'formula-not-applied';
  expect(report(id)).toMatch(/ntp:client is set, but ntp is not.*\n.*\n.*\n.*\(mends it\)$/);
  const setting = { 'haproxy:proxy:maxconn': 500 };
  expect(salt(id, setting, 'kubernetes/compute.yml')).toMatch(/haproxy is not among/);
  expect(salt(id, setting, 'kubernetes/common.yml')).toBe('');
});

it('blank-credentials', () => {
  const id = 'blank-credentials';
  expect(report(id)).toMatch(/AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY are empty/);
  expect(report(id, exampleOf(id).replace('enabled: true', 'enabled: false'))).toBe('');
});

it('zero-means-default', () => {
  const id = 'zero-means-default';
  expect(report(id, plant(exampleOf(id), cluster))).toMatch(/imageMinimumGCAge is 0s, .* default of 2m/);
  expect(
    kubeadm(id, { 'kubeadm:kubelet:imageMinimumGCAge': '0.5s', 'kubeadm:kubelet:shutdownGracePeriod': '0s' }),
  ).toBe('');
});

it('service-range-size', () => {
  const id = 'service-range-size';
  expect(report(id)).toMatch(/10.224.0.0\/11 is larger than a \/12/);
  expect(salt(id, { 'kubernetes:master:service_addresses': '10.240.0.0/12' })).toBe('');
});

it('judges IPv6 where a cluster has it', () => {
  const dual = kubeadmCluster({ ipFamilies: 'dual' });
  const off = { 'kubeadm:machine:sysctl:net.ipv6.conf.all.disable_ipv6': 1 };
  expect(report('harmful-setting', plant(pillar(off), dual))).toMatch(/no IPv6/);
  expect(kubeadm('harmful-setting', off)).toBe('');
  const range = { 'kubeadm:proxy:clusterCIDR': '10.128.0.0/16,fd00:99::/56' };
  expect(report('values-differ', plant(pillar(range), dual))).toMatch(
    /^error: The IPv6 pod range is fd00:99::\/56/,
  );
});
