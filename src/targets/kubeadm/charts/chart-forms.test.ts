import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { FormSession } from '../../../test-support/form-session';
import { folder, pillar, plant } from '../../../test-support/planted';
import { kubeadmCluster } from '../../../test-support/clusters';
import { addOnsForm } from './add-ons-form';
import { kubeadmEngineForm } from './engine-form';

const made = (options = {}) => kubeadmCluster({ name: 'demo', ...options });
const demo = made();
const traefik = {
  name: 'ingress',
  repository: 'https://charts.example.org',
  chart: 'traefik',
  version: '1.2.3',
  namespace: 'ingress',
};
const namespace = (name) => `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${name}\n`;

describe('the engine form', () => {
  it('writes each setting in one place', () => {
    const form = new FormSession(demo, kubeadmEngineForm)
      .set('pod-range', '172.20.0.0/16')
      .set('calico:encapsulation', 'ipip')
      .set('proxy-mode', 'nftables')
      .set('calico:version', 'v3.32.0');
    expect(form.pillar('cmp01', 'kubeadm')).toMatchObject({
      cluster: { networking: { podSubnet: '172.20.0.0/16' } },
      proxy: { mode: 'nftables' },
      charts: { calico: { encapsulation: 'ipip', version: 'v3.32.0' } },
    });
    expect(Object.values(form.changes).flat()).toHaveLength(8);
    expect(form.field('calico:mtu')).toMatchObject({ value: '', placeholder: '1480' });
    expect(form.set('calico:mtu', '1400').files.get(`${folder}kubernetes/calico.yml`)).toContain('mtu: 1400');
  });

  it.each([
    ['pod-range', '10.128.0.0/23', /small|at least|\/21/],
    ['pod-range', '10.20.0.0/16', /control network/],
    ['cilium:version', '^1.20', /exact version/],
    ['cilium:repository', 'https://me:word@example.org', /without a password/],
  ])('refuses %s: %s', (id, value, message) => {
    expect(new FormSession(made({ engine: 'cilium' }), kubeadmEngineForm).attempt(id, value).message).toMatch(
      message,
    );
  });

  it('offers no MTU where the chart takes none', () => {
    const form = new FormSession(made({ engine: 'flannel' }), kubeadmEngineForm);
    expect(form.field('flannel:mtu')).toBeDefined();
    expect(form.set('flannel:encapsulation', 'none').field('flannel:mtu')).toBeUndefined();
  });
});

describe('a chart’s values', () => {
  const id = 'metrics-server:values';
  const path = 'kubeadm:charts:metrics-server:values';

  it('are replaced by what is typed, which stays text, and go when it is emptied', () => {
    const form = new FormSession(demo, addOnsForm)
      .set(id, 'a: 1\nlist: [x, y]')
      .set(id, '  list: [y]\n  b: ${HOME}');
    expect(form.pillar('ctl01', path)).toEqual({ list: ['y'], b: '${HOME}' });
    expect(form.field(id).value).toBe('list:\n- y\nb: ${HOME}\n');
    expect(form.set(id, '').files).toEqual(demo);
  });

  it('keep a reference that the edit leaves alone', () => {
    const files = plant(
      pillar({ [path]: '{host: "a.${_param:cluster_domain}", n: 1}' }, 'kubernetes/addons.yml'),
      demo,
    );
    const form = new FormSession(files, addOnsForm);
    form.set(id, form.field(id).value.replace('n: 1', 'n: 2'));
    expect(form.files.get(`${folder}kubernetes/addons.yml`)).toMatch(
      /a\.\$\{_param:cluster_domain\}.*\n +n: 2/,
    );
  });

  it('lose a key that another class gave', () => {
    const files = ['addons', 'init'].reduce(
      (each, name) => plant(pillar({ [`${path}:${name}`]: '[1]' }, `kubernetes/${name}.yml`), each),
      demo,
    );
    expect(new FormSession(files, addOnsForm).set(id, 'init: [1]').pillar('ctl01', path)).toEqual({
      init: [1],
    });
  });

  it('say that comments are dropped', () => {
    expect(new FormSession(demo, addOnsForm).set(id, 'a: 1 # why').notes).toEqual([
      expect.stringContaining('comments'),
    ]);
  });

  it.each([
    ['a: 1\nb: [', /^Line \d: /],
    ['- a', /keys with their values/],
    ['auth:\n  adminPassword: opensesame', /^auth.adminPassword is a secret/],
    ['~a: 1', /starts with ~/],
  ])('refuse %j', (text, message) => {
    expect(new FormSession(demo, addOnsForm).attempt(id, text).message).toMatch(message);
  });
});

describe('the add-ons form', () => {
  it('turns MetalLB on and takes its pool', () => {
    const form = new FormSession(demo, addOnsForm);
    expect(form.field('metallb:addresses')).toBeUndefined();
    form.set('metallb:enabled', true).set('metallb:addresses', ['10.20.0.200-10.20.0.250']);
    expect(checkProject(form.project)).toEqual([]);
    expect(form.project.specOf(form.project.nodes[0]).addons).toContain('MetalLB');
    expect(form.attempt('metallb:addresses', ['10.20.0.200']).message).toMatch(/10.20.0.200\/32/);
  });

  it('turns the kubelets’ requests off with their approver', () => {
    const form = new FormSession(demo, addOnsForm).set('kubelet-csr-approver:enabled', false);
    expect(form.pillar('cmp01', 'kubeadm:kubelet:serverTLSBootstrap')).toBe(false);
    expect(form.set('kubelet-csr-approver:enabled', true).files).toEqual(demo);
  });

  it('writes the whole release where the model lacks it', () => {
    const files = new Map(demo).set(`${folder}kubernetes/addons.yml`, 'parameters: {}\n');
    const form = new FormSession(files, addOnsForm);
    expect(form.field('metrics-server:enabled').value).toBe(false);
    form.set('metrics-server:enabled', true).set('kubelet-csr-approver:enabled', true);
    expect(form.pillar('ctl01', 'kubeadm:charts:metrics-server:chart')).toBe('metrics-server');
    expect(checkProject(form.project)).toEqual([]);
  });

  it('adds, edits and removes a chart', () => {
    const form = new FormSession(demo, addOnsForm).run('add-chart', { ...traefik, values: 'replicas: 2' });
    form.set('ingress:podSecurity', 'privileged');
    const { name, ...source } = traefik;
    expect(form.pillar('ctl01', `kubeadm:charts:${name}`)).toEqual({
      ...source,
      podSecurity: 'privileged',
      values: { replicas: 2 },
    });
    expect(Object.keys(form.changes)).toEqual(['kubernetes/addons.yml']);
    expect(() => form.run('add-chart', traefik)).toThrow('The name ingress is taken');
    expect(() => form.run('add-chart', { ...traefik, name: 'cilium' })).toThrow('The name cilium is taken');
    expect(form.run('remove-chart:ingress').files).toEqual(demo);
  });

  it('adds, edits and removes a manifest', () => {
    const objects = `---\n${namespace('blue')}---\n${namespace('red')}`;
    const form = new FormSession(demo, addOnsForm).run('add-manifest', { name: 'teams', objects });
    expect(form.field('teams:objects').value).toBe(objects.slice(4));
    form.set('teams:objects', namespace('red'));
    expect(form.pillar('ctl01', 'kubeadm:manifests:teams')).toEqual([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'red' } },
    ]);
    expect(form.attempt('teams:objects', `${namespace('a')}---\nkind: Pod`).message).toBe(
      'Object 2 has no apiVersion or metadata.name.',
    );
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {k: dg==}';
    expect(form.attempt('teams:objects', secret).message).toMatch(/^data is a secret/);
    expect(form.run('remove-manifest:teams').files).toEqual(demo);
  });
});
