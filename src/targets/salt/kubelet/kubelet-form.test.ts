import { describe, expect, it } from 'vitest';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { editYaml } from '../../../yaml/edit';
import { kubeletForm } from './kubelet-form';

/** On a compute node, and under both keys of a control node. */
const flagOn = (session, name) =>
  [
    ['cmp01', 'pool'],
    ['ctl01', 'pool'],
    ['ctl01', 'master'],
  ].map(([hostname, key]) => session.pillar(hostname, `kubernetes:${key}:kubelet:daemon_opts:${name}`));

it('keeps the flags that guard the kubelet when the extra ones are reset', () => {
  for (const scope of [role('control'), role('compute'), node('ctl01')]) {
    const session = new FormSession(saltCluster(), kubeletForm, scope).set('flags', [
      { key: 'port', value: '9' },
    ]);
    expect(session.reset('flags').changes).toEqual({});
  }
});

it('keeps a label that refers to each node’s own parameter', () => {
  const file = 'classes/cluster/lab/kubernetes/compute.yml';
  const set = ['parameters', 'kubernetes', 'pool', 'kubelet', 'daemon_opts', 'node-labels'];
  const lab = labModel();
  lab.set(file, editYaml(lab.get(file), [{ set, value: 'at=${_param:single_address}' }]));
  const session = new FormSession(lab, kubeletForm);
  session.set('node-labels', [...session.field('node-labels').value, 'disk=ssd']);
  expect(session.files.get(file)).toContain('at=${_param:single_address},disk=ssd');
});

describe.each([
  ['a new cluster', saltCluster()],
  ['a model in which control includes compute', labModel()],
])('the kubelet form on %s', (_, files) => {
  const control = role('control');

  it.each([
    { key: 'sync-frequency', value: '9s' },
    { key: '--sync-frequency', value: '9s' },
    { key: '--sync-frequency=9s', value: '' },
  ])('gives the extra flag %j to control nodes too, and takes it away', (flag) => {
    const session = new FormSession(files, kubeletForm).set('flags', [flag]);
    expect(flagOn(session, 'sync-frequency')).toEqual(['9s', '9s', '9s']);
    expect(session.set('flags', []).changes).toEqual({});
  });

  it('sends a flag that has a field of its own there', () => {
    const session = new FormSession(files, kubeletForm).set('flags', [{ key: '--max-pods', value: '50' }]);
    expect([session.field('max-pods').value, session.field('flags').value]).toEqual(['50', []]);
    expect(() => session.set('flags', [{ key: 'max_pods', value: 'many' }])).toThrow('whole number');
  });

  it('keeps the control nodes’ own value, and gives them the cluster’s on Reset', () => {
    const session = new FormSession(files, kubeletForm).set('max-pods', '150');
    expect(session.at(control).field('max-pods')).toMatchObject({ value: '150', isOverride: false });
    session.set('max-pods', '50').at(cluster).set('max-pods', '200');
    expect(flagOn(session, 'max-pods')).toEqual([200, 50, 50]);
    expect(flagOn(session.at(control).reset('max-pods'), 'max-pods')).toEqual([200, 200, 200]);
    expect(session.at(cluster).set('max-pods', '').changes).toEqual({});
  });

  it('keeps the other eviction signals at their defaults', () => {
    const session = new FormSession(files, kubeletForm).set('eviction-hard:memory.available', '500Mi');
    const all = 'memory.available<500Mi,nodefs.available<10%,nodefs.inodesFree<5%,imagefs.available<15%';
    expect(flagOn(session, 'eviction-hard')).toEqual([all, all, all]);
    expect(session.set('eviction-hard:memory.available', '').changes).toEqual({});
  });

  it('overrides and resets reserved CPU and memory each by itself', () => {
    const session = new FormSession(files, kubeletForm).set('system-reserved:memory', '1Gi');
    session.at(node('ctl01')).set('system-reserved:cpu', '2');
    session.at(cluster).set('system-reserved:memory', '2Gi');
    expect(flagOn(session, 'system-reserved')).toEqual([
      'memory=2Gi',
      'memory=2Gi,cpu=2',
      'memory=2Gi,cpu=2',
    ]);
    expect(session.field('system-reserved:memory').overrides).toEqual([]);
    session.at(node('ctl01')).set('system-reserved:memory', '3Gi').reset('system-reserved:cpu');
    expect(flagOn(session, 'system-reserved')).toEqual(['memory=2Gi', 'memory=3Gi', 'memory=3Gi']);
  });

  it('keeps the taint of control nodes beside others, for as long as they take no pods', () => {
    const [own, formulas] = ['gpu=yes:NoSchedule', 'node-role.kubernetes.io/master=:NoSchedule'];
    const both = [own, `${formulas},${own}`, `${formulas},${own}`];
    const session = new FormSession(files, kubeletForm).set('register-with-taints', [own]);
    expect(flagOn(session, 'register-with-taints')).toEqual(both);
    expect(session.at(control).field('register-with-taints')).toMatchObject({
      value: [own],
      isOverride: false,
    });
    expect(flagOn(session.at(node('ctl01')).set('schedulable', true), 'register-with-taints')).toEqual([
      own,
      own,
      own,
    ]);
    expect(flagOn(session.reset('schedulable'), 'register-with-taints')).toEqual(both);
    expect(session.at(cluster).set('register-with-taints', []).changes).toEqual({});
  });

  it('refuses a clean-up that would stop above where it starts, on any node', () => {
    const session = new FormSession(files, kubeletForm);
    expect(() => session.set('image-gc-high-threshold', '70')).toThrow('start at 70% and stop at 80%');
    session.at(node('ctl01')).set('image-gc-low-threshold', '84').at(cluster);
    expect(() => session.set('image-gc-high-threshold', '82')).toThrow('for ctl01');
  });

  it('binds to another network, and leaves etcd where it is', () => {
    const session = new FormSession(files, kubeletForm);
    expect(session.field('address').value).toEqual({ reference: '_param:single_address' });
    session.set('address', { reference: '_param:deploy_address' });
    const { deploy_address, single_address } = session.pillar('ctl02', '_param');
    expect(session.pillar('ctl02', 'kubernetes:master:kubelet:address')).toBe(deploy_address);
    expect(session.pillar('ctl02', 'etcd:server:bind:host')).toBe(single_address);
  });

  it('lets control nodes take pods with a real boolean', () => {
    const session = new FormSession(files, kubeletForm).set('schedulable', true);
    expect(session.pillar('ctl01', 'kubernetes:master:unschedulable')).toBe(false);
    expect(session.at(role('compute')).field('schedulable')).toBeUndefined();
  });

  it('refuses a frequency without its unit', () => {
    const flags = [{ key: 'sync-frequency', value: '10' }];
    expect(() => new FormSession(files, kubeletForm).set('flags', flags)).toThrow('Type 10s');
  });
});
