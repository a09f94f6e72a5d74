import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { createCluster } from '../../create-cluster';
import { kubeadm } from '../target';

const model = createCluster({ target: 'kubeadm' });
const open = (form, scope = cluster, files = model) => new FormSession(files, kubeadm.forms[form], scope);
const cmp01 = node('cmp01.demo.local');
const pairs = (entries) => Object.entries(entries).map(([key, value]) => ({ key, value }));
const findings = ({ project }) => checkProject(project).map(({ message }) => message);
const certificate = '-----BEGIN CERTIFICATE-----\nTUlJQg==\nTUlJQw==\n-----END CERTIFICATE-----';
const publicKey = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 alice@desk';

describe('the cluster form', () => {
  it('writes the version with its v, and says when it is out of support', () => {
    const id = 'cluster:kubernetesVersion';
    const session = open('cluster').set(id, '1.34.3');
    expect(session.pillar('cmp01', `kubeadm:${id}`)).toBe('v1.34.3');
    expect(session.field(id)).toMatchObject({
      value: '1.34.3',
      help: expect.stringMatching(/^1.34 is out of/),
    });
    expect(() => session.set(id, '1.11.0')).toThrow('from 1.33 to 1.37');
  });

  it.each([
    ['endpoint:address', '10.10.0.99', 'Type a free address on 10.20.0.0/24.'],
    ['endpoint:address', '10.20.0.11', 'ctl01 has 10.20.0.11 already'],
    ['endpoint:address', '10.20.0.1', 'The gateway has'],
    ['endpoint:port', '6443', 'The API server has port 6443'],
    ['control:gateway', '10.20.0.10', 'The API has 10.20.0.10'],
    ['cluster:networking:serviceSubnet', '10.128.0.0/20', 'pod range'],
    ['cluster:apiServer:certSANs', ['https://api'], 'Type an address or a name'],
    ['cluster:apiServer:extraArgs', pairs({ '--audit-log-max-age': '7' }), 'audit-log-maxage'],
  ])('refuses %s = %j', (id, value, message) => {
    expect(() => open('cluster').set(id, value)).toThrow(message);
  });

  it('takes a name for the site’s own balancer, and finds keepalived an address again', () => {
    const session = open('cluster')
      .set('endpoint:balancer', 'external')
      .set('endpoint:address', 'api.example.org')
      .set('endpoint:port', '6443');
    expect(session.field('endpoint:routerId')).toBeUndefined();
    expect(findings(session)).toEqual([]);
    session.set('endpoint:balancer', 'keepalived');
    expect(session.notes).toHaveLength(2);
    expect(session.files).toEqual(model);
  });

  it('moves the virtual address and the members with the control network', () => {
    const session = open('cluster').set('control:subnet', '10.30.0.0/24');
    expect(session.pillar('cmp01', 'kubeadm:endpoint')).toMatchObject({
      address: '10.30.0.10',
      members: { ctl01: '10.30.0.11', ctl03: '10.30.0.13' },
    });
    expect(findings(session)).toEqual([]);
  });

  it('takes the route to the services, and a nameserver in it, along with the range', () => {
    const session = open('routes').run('route-services:ens4').set('resolv:dns', ['10.254.0.10']);
    session.at(cluster, kubeadm.forms.cluster).set('cluster:networking:serviceSubnet', '10.96.0.0/16');
    const { resolv, interface: devices } = session.pillar('cmp01', 'linux:network');
    expect([resolv.dns, devices.ens4.route.kubernetes_services.address]).toEqual([
      ['10.96.0.10'],
      '10.96.0.0',
    ]);
  });

  it('puts arguments beside the cluster’s other settings', () => {
    const session = open('cluster').set(
      'cluster:etcd:local:extraArgs',
      pairs({ '--quota-backend-bytes=8589934592': '' }),
    );
    expect(session.pillar('ctl01', 'kubeadm:cluster:etcd:local:extraArgs')).toEqual({
      'quota-backend-bytes': 2 ** 33,
    });
    expect(session.files.get('classes/cluster/demo/kubernetes/init.yml')).toContain('quota-backend-bytes');
  });
});

describe('the machines form', () => {
  it('takes a typed first address for one node only', () => {
    const session = open('machines');
    expect(session.field('machine:address').value).toEqual({ reference: '_param:deploy_address' });
    expect(() => session.set('machine:address', '192.0.2.7')).toThrow('One node');
    session.at(cmp01).set('machine:address', '192.0.2.7');
    const addresses = ['cmp01', 'cmp02'].map((name) => session.pillar(name, 'kubeadm:machine:address'));
    expect(addresses).toEqual(['192.0.2.7', '10.10.0.22']);
    expect(session.pillar('cmp01', '_param:deploy_address')).toBe('10.10.0.21');
    expect(session.reset('machine:address').files).toEqual(model);
  });

  it('takes an admin’s public key and no private one, and removes an admin with the last key', () => {
    const session = open('machines');
    const key = '-----BEGIN OPENSSH PRIVATE KEY-----';
    expect(() => session.run('add-admin', { name: 'alice', key })).toThrow('Never paste a private key');
    session.run('add-admin', { name: 'alice', key: publicKey });
    expect(session.pillar('ctl01', 'kubeadm:machine:admins')).toEqual({ alice: [publicKey] });
    expect(session.set('machine:admins:alice', []).files).toEqual(model);
  });
});

describe('the runtime form', () => {
  const host = 'registry.example.org:5000';
  const at = (name) => `runtime:registries:${host}:${name}`;

  it('describes a private registry, and takes it away again', () => {
    const session = open('docker').run('add-registry', { host });
    session
      .set(at('ca'), certificate)
      .set(at('username'), 'pull')
      .set(at('passwordVariable'), 'pull_password');
    expect(session.pillar('cmp01', 'kubeadm:runtime:registries')).toEqual({
      [host]: { insecure: false, ca: certificate, username: 'pull', passwordVariable: 'pull_password' },
    });
    expect(findings(session)).toEqual([]);
    expect(() => session.set(at('ca'), certificate.replaceAll('CERTIFICATE', 'PRIVATE KEY'))).toThrow(
      'no key',
    );
    expect(session.run(`remove-registry:${host}`).files).toEqual(model);
  });

  it('refuses Docker Engine while a registry has a mirror that it cannot use', () => {
    const session = open('docker', cmp01)
      .run('add-registry', { host })
      .set(at('mirrors'), ['https://m.example']);
    expect(() => session.at(cluster).set('runtime:name', 'docker')).toThrow(
      /For cmp01: .*only for docker\.io/,
    );
    session.at(cmp01).set(at('mirrors'), []).set('runtime:name', 'docker');
    expect(session.field(at('mirrors'))).toBeUndefined();
  });
});

describe('the kubelet form', () => {
  it('gives each other field its own type, and shows it as it was typed', () => {
    const typed = pairs({
      podPidsLimit: '-1',
      memoryThrottlingFactor: '0.8',
      serializeImagePulls: 'false',
      reservedSystemCPUs: '0',
      allowedUnsafeSysctls: 'net.core.somaxconn, kernel.msg*',
      'logging.format': 'json',
      'evictionSoft.memory.available': '1Gi',
      'evictionSoftGracePeriod.memory.available': '90s',
      shutdownGracePeriodByPodPriority: '[{"priority":0,"shutdownGracePeriodSeconds":30}]',
    });
    const session = open('kubelet', role('compute'));
    const inherited = session.field('kubelet').value;
    session.set('kubelet', [...inherited, ...typed]);
    expect(session.pillar('cmp01', 'kubeadm:kubelet')).toMatchObject({
      podPidsLimit: -1,
      memoryThrottlingFactor: 0.8,
      serializeImagePulls: false,
      reservedSystemCPUs: '0',
      allowedUnsafeSysctls: ['net.core.somaxconn', 'kernel.msg*'],
      logging: { format: 'json' },
      evictionSoft: { 'memory.available': '1Gi' },
      shutdownGracePeriodByPodPriority: [{ priority: 0, shutdownGracePeriodSeconds: 30 }],
    });
    expect(session.field('kubelet').value).toEqual(expect.arrayContaining(typed));
    expect(session.set('kubelet', inherited).files).toEqual(model);
  });

  it('completes the names that have no field of their own, with their types', () => {
    const { names } = open('kubelet').field('kubelet').input;
    const named = (wanted) => names.find(({ name }) => name === wanted);
    expect(named('cpuManagerPolicy')).toMatchObject({ type: 'text', values: ['none', 'static'] });
    expect(named('featureGates.RotateKubeletServerCertificate').type).toBe('true or false');
    expect(named('kubeReserved.pid')).toBeDefined();
    expect(['maxPods', 'kubeReserved.cpu', 'kind'].filter(named)).toEqual([]);
  });

  it.each([
    [{ podPidLimit: '5' }, 'podPidsLimit'],
    [{ maxPods: '5' }, 'Max pods, under Capacity'],
    [{ logging: 'json' }, 'is a group'],
    [{ serializeImagePulls: 'yes' }, 'true or false'],
    [{ 'kubeReserved.ephemeral-storage': '1GB' }, 'quantity'],
    [{ 'evictionSoft.memory.available': '1Gi' }, 'evictionSoftGracePeriod'],
    [{ 'featureGates.DynamicKubeletConfig': 'true' }, 'DynamicKubeletConfig'],
    [{ reservedMemory: '[{' }, 'as JSON'],
  ])('refuses %j', (entries, message) => {
    expect(() => open('kubelet').set('kubelet', pairs(entries))).toThrow(message);
  });

  it('refuses a threshold that clashes with a narrower scope’s', () => {
    const session = open('kubelet', cmp01).set('kubelet:imageGCLowThresholdPercent', '84');
    expect(() => session.at(cluster).set('kubelet:imageGCHighThresholdPercent', '82')).toThrow(
      /^For cmp01: /,
    );
  });

  it('keeps a node’s overrides in its class, and names the node on the cluster’s field', () => {
    const session = open('kubelet', node('cmp02.demo.local')).set('kubelet:maxPods', '50');
    expect(session.files.get('classes/cluster/demo/kubernetes/nodes/cmp02.yml')).toContain('maxPods: 50');
    expect(session.at(cluster).field('kubelet:maxPods').overrides).toMatchObject([{ who: 'cmp02' }]);
  });

  it('does not let a node drop what the cluster sets, which a patch cannot say', () => {
    const id = 'kubelet:kubeReserved:cpu';
    expect(() => open('kubelet').set(id, '1').at(cmp01).set(id, '')).toThrow('not take away');
  });

  it('keeps labels as text, an empty one too, and adds a node’s to the cluster’s', () => {
    const session = open('kubelet').set('node:labels', ['rack=01']);
    session.at(cmp01).set('node:labels', ['rack=01', 'node-role.kubernetes.io/gpu']);
    expect(session.pillar('cmp01', 'kubeadm:node:labels')).toEqual({
      rack: '01',
      'node-role.kubernetes.io/gpu': '',
    });
    expect(session.pillar('cmp02', 'kubeadm:node:labels')).toEqual({ rack: '01' });
    expect(session.field('node:schedulable')).toBeUndefined();
  });
});

describe('interfaces and routes', () => {
  const bonded = createCluster({ target: 'kubeadm', layout: 'bond-vlan' });

  it('sets a bond’s hash policy and a route’s metric for the whole cluster', () => {
    const session = open('interfaces', cluster, bonded).set('bond0:mode', 'balance-xor');
    session.set('bond0:hashing-algorithm', 'layer3+4').at(cluster, kubeadm.forms.routes);
    session
      .run('add-route:bond0.20', { destination: '192.0.2.0/24', name: 'lab' })
      .set('bond0.20:route:lab:metric', '50');
    const devices = session.pillar('cmp01', 'linux:network:interface');
    expect([devices.bond0['hashing-algorithm'], devices['bond0.20'].route.lab.metric]).toEqual([
      'layer3+4',
      50,
    ]);
    expect(findings(session)).toEqual([]);
  });

  it('builds a bond and a bridge of keys that netplan has', () => {
    const session = open('interfaces').run('add-bond', { name: 'bond1', members: ['ens4', 'ens5'] });
    session.run('add-bridge', { name: 'br0', members: ['bond1'] });
    expect(session.pillar('ctl01', 'linux:network:interface:br0:address')).toBe('10.20.0.11');
    expect(findings(session)).toEqual([]);
  });

  it('reports a key that netplan does not get', () => {
    const file = 'classes/cluster/demo/infra/init.yml';
    const text = model.get(file).replace(/^( +)type: eth$/m, '$&\n$1pre_up_cmds: [date]');
    const found = findings(open('interfaces', cluster, new Map([...model, [file, text]])));
    expect(found).toEqual([expect.stringContaining('pre_up_cmds')]);
    expect(found[0]).not.toMatch(/Salt|formula/);
  });
});

it.each(['cluster', 'machines', 'interfaces', 'routes', 'docker', 'kubelet'])(
  '%s has no word of Salt',
  (form) => {
    const { view } = open(form, cluster, createCluster({ target: 'kubeadm', layout: 'bond-vlan' }));
    expect(view.sections.length).toBeGreaterThan(0);
    expect(JSON.stringify(view)).not.toMatch(/Salt|formula|minion|pre-up/i);
  },
);
