import { expect, it } from 'vitest';
import { kubeadmCluster } from '../../test-support/clusters';
import { pillar, plant, report } from '../../test-support/planted';

const cluster = kubeadmCluster();
const salt = (id, settings, file?) => report(id, pillar(settings, file));
const kubeadm = (id, settings, file?) => report(id, plant(pillar(settings, file), cluster));
const secondControl = 'nodes/_generated/ctl02.demo.local.yml';
const computes = 'kubernetes/compute.yml';
const apiServer = 'kubernetes:master:apiserver';
const vip = 'keepalived:cluster:instance:kube_apiserver_vip';

it('port-clash', () => {
  const id = 'port-clash';
  expect(report(id)).toMatch(/^error: Port 10251 .* plain port and the scheduler.*\n.*insecure_port: 10251/);
  const binds = (address, port) => ({
    'haproxy:proxy:listen:more:binds': `[{address: '${address}', port: ${port}}]`,
  });
  expect(salt(id, binds('10.20.0.10', 6443))).toMatch(/^error: Port 6443 .* API server and HAProxy’s more/);
  expect(salt(id, binds('*', 4001))).toMatch(/^error: Port 4001 .* etcd and/);
  expect(salt(id, binds('::', 8080))).toMatch(/^error: Port 8080/);
  expect(salt(id, binds('10.20.0.10', 443))).toMatch(/^warning: .* some of the connections/);
  expect(salt(id, binds('10.20.0.10', 4001))).toBe('');
  expect(salt(id, binds('fd00::10', 8080))).toBe('');
  expect(salt(id, { [`${apiServer}:node_port_range`]: '6000-7000' })).toMatch(/^warning: .* 6443 of the API/);

  expect(kubeadm(id, { 'kubeadm:endpoint:port': 6443 })).toMatch(/API server and HAProxy.*\n.*port: 6443/);
  expect(kubeadm(id, { 'kubeadm:endpoint:port': 6443, 'kubeadm:endpoint:balancer': 'external' })).toBe('');
  expect(kubeadm(id, { 'kubeadm:proxy:metricsBindAddress': "'[::]:10250'" })).toMatch(
    /kubelet and kube-proxy/,
  );
});

it('client-and-server-differ', () => {
  const id = 'client-and-server-differ';
  expect(report(id)).toMatch(
    /^error: HAProxy .* port 6443, but the API server listens on 6444.*\n.*secure_port: 6444\n.*$/,
  );
  expect(salt(id, { [`${apiServer}:bind_address`]: '127.0.0.1' })).toMatch(
    /listens on 127.0.0.1.*\n.*bind_address/,
  );
  expect(salt(id, { 'kubernetes:pool:apiserver:secure_port': 8443 }, computes)).toMatch(
    /port 8443, but HAProxy’s k8s_secure listens on 443.*\n.*compute.yml.*\n {2}on cmp01 cmp02\n.*Change it to 443 \(mends it\)$/,
  );
  expect(salt(id, { 'etcd:server:ssl:enabled': false })).toMatch(
    /^error: The API server and Calico would call etcd with TLS.*\n.*planted.yml.*\n.*$/,
  );
  expect(salt(id, { 'kubernetes:master:etcd:ssl:enabled': false })).toMatch(
    /^error: The API server would call etcd without TLS.*\n.*planted.yml.*\n.*\n.*\(mends it\)$/,
  );
  expect(kubeadm(id, { 'kubeadm:cluster:apiServer:extraArgs:secure-port': 6444 })).toMatch(/listens on 6444/);
  expect(kubeadm(id, { 'kubeadm:cluster:controlPlaneEndpoint': '10.20.0.10:443' })).toMatch(/port 443, but/);
});

it('certificate-lacks-name', () => {
  const id = 'certificate-lacks-name';
  expect(report(id)).toMatch(
    /API does not name 10.20.0.10,.*\n.*config.yml.*\n.*\n.*Add 10.20.0.10 \(mends it\)$/,
  );
  expect(salt(id, { 'kubernetes:pool:apiserver:host': 'api.example.org' }, computes)).toMatch(
    /name api.example.org,/,
  );
  expect(salt(id, { 'salt:minion:cert:etcd_server:alternative_names': 'DNS:ctl01' })).toMatch(
    /etcd does not name 10.20.0.11/,
  );
  const named = { 'kubeadm:cluster:controlPlaneEndpoint': 'api.example.org:8443' };
  expect(kubeadm(id, named)).toMatch(/name 10.20.0.10, so the playbook/);
  expect(kubeadm(id, { ...named, 'kubeadm:cluster:apiServer:certSANs': '[10.20.0.10]' })).toBe('');
});

it('values-differ', () => {
  const id = 'values-differ';
  expect(report(id)).toMatch(
    /^error: etcd’s token is not the same on ctl02 as on ctl01.*\n.*\n {2}on ctl02 ctl03$/,
  );
  expect(salt(id, { [`${vip}:password`]: '${linux:system:name}Xk27pQw9' })).toMatch(
    /VRRP password of 10.20.0.10/,
  );
  expect(salt(id, { [`${vip}:password`]: 'Xk27pQw9${linux:system:name}' })).toBe('');
  expect(salt(id, { [`${vip}:virtual_router_id`]: 61 }, secondControl)).toMatch(
    /is 61 on ctl02, but 60 on ctl01/,
  );
  expect(salt('duplicate-address', { [`${vip}:virtual_router_id`]: 61 }, secondControl)).toBe('');
  expect(salt(id, { 'kubernetes:common:addons:coredns:server': '10.254.0.11' })).toMatch(
    /10.254.0.11 in .*coredns/,
  );
  expect(kubeadm(id, { 'kubeadm:kubelet:clusterDomain': 'k8s.lab' })).toMatch(
    /k8s.lab in kubeadm:kubelet:clusterDomain/,
  );
  expect(kubeadm(id, { 'kubeadm:proxy:clusterCIDR': '10.129.0.0/16' })).toMatch(
    /pod range is 10.129.0.0\/16/,
  );
  expect(kubeadm(id, { 'kubeadm:endpoint:port': 9443 }, computes)).toMatch(
    /9443 on cmp01, but 8443 on ctl01/,
  );
});

it('vrrp-conflict', () => {
  const id = 'vrrp-conflict';
  expect(report(id)).toMatch(
    /10.20.0.10 and 10.20.0.9 have the VRRP id 60.*\n.*\n.*\n.*Change it to 61 \(mends it\)$/,
  );
  const second = (address, device) => ({
    'keepalived:cluster:instance:more': `{address: '${address}', interface: ${device}, virtual_router_id: 60}`,
  });
  expect(salt(id, second('10.10.0.9', 'ens3'))).toBe('');
  expect(salt(id, second('fd00::9', 'ens4'))).toBe('');
  expect(salt(id, second('10.20.0.9', 'ens4'), computes)).toMatch(/VRRP id 60/);
  const unicast = (peers) => ({
    [`${vip}:unicast_src_ip`]: '${_param:single_address}',
    [`${vip}:unicast_peer`]: peers,
  });
  expect(salt(id, unicast('[10.20.0.11, 10.20.0.12]'))).toMatch(/not to ctl03/);
  expect(salt(id, unicast('[10.20.0.11, 10.20.0.12, 10.20.0.13]'))).toBe('');
});

it('cgroup-drivers-differ', () => {
  const id = 'cgroup-drivers-differ';
  expect(report(id)).toMatch(
    /^error: .* Docker is systemd and the kubelet’s is cgroupfs.*\n.*cgroupdriver=systemd/,
  );
  const flag = { 'kubernetes:master:kubelet:daemon_opts:cgroup-driver': 'systemd' };
  expect(salt(id, flag)).toMatch(/\n.*cgroup-driver: systemd/);
  expect(salt(id, { ...flag, 'docker:host:options:exec-opts': '[native.cgroupdriver=systemd]' })).toBe('');
  const field = { 'kubeadm:kubelet:cgroupDriver': 'cgroupfs' };
  expect(kubeadm(id, field)).toMatch(/^warning: .* containerd is systemd/);
  expect(kubeadm(id, { ...field, 'kubeadm:runtime:name': 'docker' })).toMatch(/^error/);
});

it('swap-not-allowed', () => {
  const id = 'swap-not-allowed';
  expect(report(id)).toMatch(/^error: .* swap on \/swapfile while fail_on_swap is true/);
  const swap = {
    'linux:storage': '{enabled: true, swap: {a: {enabled: true, engine: partition, device: /dev/sdb}}}',
  };
  expect(salt(id, { ...swap, 'kubernetes:master:kubelet:fail_on_swap': false })).toBe('');
  expect(salt(id, swap, 'infra/config.yml')).toBe('');
  expect(kubeadm(id, { 'kubeadm:kubelet:memorySwap:swapBehavior': 'LimitedSwap' })).toMatch(
    /^warning: .*failSwapOn/,
  );
});

it('version-skew', () => {
  expect(report('version-skew')).toMatch(/kubelet of 1.12.3 .* 1.11.10 of ctl01.*\n.*v1.12.3/);
  expect(salt('version-skew', { '_param:kubernetes_version': 'v1.10.5' }, computes)).toBe('');
});

it('mtus-differ', () => {
  expect(report('mtus-differ')).toMatch(
    /ens4 has the MTU 9000 on 10.20.0.0\/24, where cmp01 has 1500.*\n.*mtu: 9000/,
  );
  expect(salt('mtus-differ', { 'nic:ens4:mtu': 1500 })).toBe('');
});

it('range-hides-route', () => {
  const id = 'range-hides-route';
  expect(report(id)).toMatch(/route to 172.31.0.0\/16 overlaps the Docker bridge 172.31.255.1\/24/);
  const route = (address, netmask, gateway) => ({
    'nic:ens4:route:far': JSON.stringify({ address, netmask, gateway }),
  });
  expect(kubeadm(id, route('10.128.5.0', '255.255.255.0', '10.20.0.1'))).toMatch(/the pod range/);
  expect(kubeadm(id, route('10.128.5.0', '255.255.255.0', '10.20.0.21'))).toBe('');
  expect(salt(id, route('10.254.0.0', '255.255.0.0', '10.20.0.1'))).toBe('');
  expect(salt(id, { 'linux:network:resolv:~dns': '[10.128.0.2]' })).toMatch(
    /nameserver 10.128.0.2 lies in the pod/,
  );
});

it('counts a tunnel’s overhead against the link', () => {
  const tunnel = (mtu) => ({
    '_param:calico_ipip_mode': 'Always',
    'kubernetes:pool:network:calico:mtu': mtu,
  });
  expect(salt('mtu-above-parent', tunnel(1500))).toMatch(/MTU 1500, with the 20 bytes of IP-in-IP, is above/);
  expect(salt('mtu-above-parent', tunnel(1480))).toBe('');
});

it('back-end-list', () => {
  expect(report('back-end-list')).toMatch(/lack ctl02 and ctl03.*\n.*~servers/);
});

it('too-many-pods', () => {
  const flannel = kubeadmCluster({ engine: 'flannel' });
  const told = (settings) => report('too-many-pods', plant(pillar(settings), flannel));
  const pods = { 'kubeadm:kubelet:maxPods': 300 };
  expect(told(pods)).toMatch(/300 pods, but .* a \/24 with 253 addresses/);
  expect(told({ ...pods, 'kubeadm:cluster:controllerManager:extraArgs:node-cidr-mask-size': 23 })).toBe('');
  expect(kubeadm('too-many-pods', pods)).toBe('');
});
