import { describe, expect, it } from 'vitest';
import { applyFix } from '../../../checks/apply-fix';
import { checkProject } from '../../../checks/check-project';
import { addNodes } from '../../../edit/nodes/add-nodes';
import { updateNodes } from '../../../edit/nodes/update-nodes';
import { addRack, removeRack, renameRack } from '../../../edit/racks/rack-changes';
import { saltCluster } from '../../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../../test-support/form-session';
import { labModel } from '../../../test-support/lab-model';
import { editYaml } from '../../../yaml/edit';
import { dockerForm } from '../docker/docker-form';
import { kubeletForm } from './kubelet-form';

const rack = { kind: 'rack', rack: 'r1' };
const zone = 'topology.kubernetes.io/zone';
const masterTaint = 'node-role.kubernetes.io/master=:NoSchedule';

/** As formula 2018.11 reads it. On a control node the older ones, which read `pool`, must agree. */
function valueOn(session, hostname, path) {
  const pool = session.pillar(hostname, `kubernetes:pool:${path}`);
  if (hostname.startsWith('ctl')) expect(session.pillar(hostname, `kubernetes:master:${path}`)).toEqual(pool);
  else expect(session.pillar(hostname, 'kubernetes:master')).toBeUndefined();
  return pool;
}
const flagOn = (session, name, hostnames = ['ctl01', 'cmp01', 'ctl02', 'cmp02']) =>
  hostnames.map((hostname) => valueOn(session, hostname, `kubelet:daemon_opts:${name}`));

describe.each([
  ['a new cluster', saltCluster()],
  ['a model in which control includes compute', labModel()],
])('a rack’s kubelet settings in %s', (_, bare) => {
  const { files } = new FormSession(bare).apply(addRack, { name: 'r1', nodes: ['ctl01', 'cmp01'] });
  const inRack = () => new FormSession(files, kubeletForm, rack);

  it('reach both of its roles, and leave nothing behind when they are reset', () => {
    const session = inRack().set('max-pods', '60').set('fail-on-swap', false).set('verbosity', '5');
    expect(flagOn(session, 'max-pods')).toEqual([60, 60, undefined, undefined]);
    expect(valueOn(session, 'ctl01', 'kubelet:fail_on_swap')).toBe(false);
    expect(valueOn(session, 'ctl01', 'verbosity')).toBe(5);
    expect(session.field('max-pods')).toMatchObject({ value: '60', isOverride: true, overrides: [] });
    expect(session.reset('max-pods').reset('fail-on-swap').reset('verbosity').changes).toEqual({});
  });

  it('outlast a change of the control role’s value', () => {
    const session = inRack().at(role('control')).set('max-pods', '50').at(rack).set('max-pods', '50');
    expect(flagOn(session.at(role('control')).set('max-pods', '70'), 'max-pods')).toEqual([
      50,
      50,
      70,
      undefined,
    ]);
  });

  it('follow control nodes in and out, and the rack’s name', () => {
    const session = inRack().set('max-pods', '60');
    const updates = [
      { node: 'ctl01', rack: null },
      { node: 'ctl02', rack: 'r1' },
    ];
    session.apply(updateNodes, { updates }).apply(renameRack, { name: 'r1', to: 'r2' });
    session.apply(addNodes, { role: 'control', nodes: [{ hostname: 'ctl04', rack: 'r2' }] });
    expect(flagOn(session, 'max-pods', ['ctl01', 'ctl02', 'ctl04'])).toEqual([undefined, 60, 60]);
    session.apply(removeRack, { name: 'r2' });
    expect(flagOn(session, 'max-pods', ['ctl02', 'ctl04'])).toEqual([undefined, undefined]);
    expect([...session.files.keys()].filter((file) => file.includes('/rack'))).toEqual([]);
  });

  it('add labels to those of each role', () => {
    const session = inRack()
      .at(role('control'))
      .set('node-labels', [`${zone}=`, 'tier=api'])
      .at(rack);
    session.set('node-labels', [`${zone}=r1`, 'power=a']);
    session.at(cluster).set('node-labels', [`${zone}=`, 'site=x']);
    expect(flagOn(session, 'node-labels').map((text) => text.split(',').sort())).toEqual([
      ['power=a', 'site=x', 'tier=api', `${zone}=r1`],
      ['power=a', 'site=x', `${zone}=r1`],
      ['site=x', 'tier=api', `${zone}=`],
      ['site=x', `${zone}=`],
    ]);
  });

  it('add taints to the one that keeps pods off control nodes', () => {
    const taints = (session) => flagOn(session, 'register-with-taints');
    const session = inRack().at(cluster).set('schedulable', false).at(rack);
    const { files: untainted } = session;
    session.set('register-with-taints', ['a=b:NoSchedule']);
    expect(taints(session)).toEqual([
      `${masterTaint},a=b:NoSchedule`,
      'a=b:NoSchedule',
      undefined,
      undefined,
    ]);
    expect(new FormSession(session.files, kubeletForm, rack).reset('register-with-taints').files).toEqual(
      untainted,
    );
    session.at(node('ctl01')).set('register-with-taints', ['a=b:NoSchedule', 'c=d:NoExecute']);
    session.at(rack).set('register-with-taints', ['e=f:NoSchedule']);
    expect(taints(session)[0]).toBe(`${masterTaint},c=d:NoExecute,e=f:NoSchedule`);
    session.at(node('ctl01')).reset('register-with-taints').at(cluster).set('schedulable', true);
    expect(taints(session)).toEqual(['e=f:NoSchedule', 'e=f:NoSchedule', undefined, undefined]);
  });

  it('take an inherited flag from both roles', () => {
    const session = inRack()
      .at(cluster)
      .set('flags', [{ key: 'sync-frequency', value: '9s' }]);
    expect(flagOn(session.at(rack).set('flags', []), 'sync-frequency')).toEqual([
      undefined,
      undefined,
      '9s',
      '9s',
    ]);
    expect(flagOn(session.reset('flags'), 'sync-frequency')).toEqual(['9s', '9s', '9s', '9s']);
  });

  it('follow Docker’s cgroup driver, with no new finding', () => {
    const session = inRack();
    const messages = () => new Set(checkProject(session.project).map(({ message }) => message));
    const before = messages();
    const options = session.at(rack, dockerForm).field('options').value;
    session.set('options', [...options, { key: 'exec-opts', value: '["native.cgroupdriver=systemd"]' }]);
    expect(flagOn(session, 'cgroup-driver')).toEqual(['systemd', 'systemd', undefined, undefined]);
    expect(messages()).toEqual(before);
  });
});

it.each([
  ['max-pods', 60, 60],
  ['read-only-port', 10256, 10256],
  ['register-with-taints', 'a=b:NoSchedule', `${masterTaint},a=b:NoSchedule`],
])('finds %s written by hand in a rack’s class, and mends that rack alone', (flag, value, expected) => {
  const { files } = new FormSession(saltCluster(), kubeletForm)
    .set('schedulable', false)
    .apply(addRack, { name: 'r1', nodes: ['ctl01', 'cmp01'] });
  const file = [...files.keys()].find((path) => path.endsWith('racks/r1.yml'));
  const set = ['parameters', 'kubernetes', 'pool', 'kubelet', 'daemon_opts', flag];
  const session = new FormSession(new Map(files).set(file, editYaml(files.get(file), [{ set, value }])));
  const [elsewhere] = flagOn(session, flag, ['ctl02']);
  const found = () => checkProject(session.project).filter(({ rule }) => rule === 'ignored-kubelet-options');
  expect(found()).toMatchObject([{ file, nodes: [expect.stringMatching(/^ctl01/)] }]);
  session.apply(applyFix, found()[0]);
  expect(flagOn(session, flag, ['ctl01', 'cmp01', 'ctl02'])).toEqual([expected, value, elsewhere]);
  expect(found()).toEqual([]);
});
