import { describe, expect, it } from 'vitest';
import { rules } from '../../../checks/all-rules';
import { applyFix } from '../../../checks/apply-fix';
import { checkProject } from '../../../checks/check-project';
import { addNodes } from '../../../edit/nodes/add-nodes';
import { afterAction, changed, outcomeOf, pillarOf, projectOf } from '../../../test-support/changed-model';
import { saltCluster } from '../../../test-support/clusters';
import { sharedPath } from '../../../test-support/environment';
import { readFolder } from '../../../test-support/folders';
import { asRepository } from '../../../test-support/lab-model';
import { demo, exampleOf, folder, pillar, plant, replaced, report } from '../../../test-support/planted';
import { editYaml } from '../../../yaml/edit';
import { addonsForm } from '../addons/addons-form';

const ids = rules.filter(({ topic }) => topic === 'security').map(({ id }) => id);
const findingsIn = (files) => checkProject(projectOf(files)).filter(({ rule }) => ids.includes(rule));

function fixed(files) {
  for (let round = 0; round < ids.length; round++) {
    const finding = findingsIn(files).find(({ fixLabel }) => fixLabel);
    if (!finding) break;
    expect(finding.isFixSafe).toBe(false);
    files = changed(files, applyFix, { id: finding.id });
  }
  return files;
}

function without(files, file, ...keys) {
  const edits = keys.map((key) => ({ remove: ['parameters', ...key.split(':')] }));
  return new Map(files).set(folder + file, editYaml(files.get(folder + file), edits));
}

/** As earlier releases made it. */
function unsafe(files) {
  const include = '- cluster.demo.infra.secrets\n';
  files = replaced(files, `${folder}kubernetes/control.yml`, include, '');
  files = replaced(files, `${folder}infra/init.yml`, 'parameters:', `classes:\n${include}parameters:`);
  files = without(
    files,
    'kubernetes/common.yml',
    'kubernetes:pool:kubelet:daemon_opts',
    'kubernetes:pool:~token',
  );
  return without(
    files,
    'kubernetes/control.yml',
    ...['kubernetes:master:kubelet:daemon_opts', 'kubernetes:master:apiserver', 'kubernetes:control', 'salt'],
  );
}

const flag = (name) => `kubernetes:master:kubelet:daemon_opts:${name}`;

it('open-kubelet', () => {
  expect(report('open-kubelet')).toMatch(/anonymous callers\.\n.*anonymous-auth: true\n.*ctl03\n.*mends it/);
  expect(report('open-kubelet', pillar({ [flag('read_only_port')]: 10255 }))).toMatch(/read-only.*mends it/s);
  expect(report('open-kubelet', pillar({ [flag('anonymous-auth')]: '"false"' }))).toBe('');
  const uncertified = without(demo, 'kubernetes/control.yml', 'kubernetes:master:apiserver');
  expect(report('open-kubelet', uncertified)).toMatch(/no client certificate.*cmp01.*mends it/s);
});

it('secret-on-other-nodes', () => {
  const own = pillar({ '_param:backup_password': 'Xk29fTq81mZp' }, 'kubernetes/init.yml');
  const use = pillar({ 'backup:password': '${_param:backup_password}' }, 'infra/config.yml');
  expect(report('secret-on-other-nodes', own)).toBe('');
  const used = plant(use, plant(own));
  expect(report('secret-on-other-nodes', used)).toMatch(/backup_password .*on cmp01 cmp02 ctl01.*mends it/s);
  expect(pillarOf(fixed(used), 'cfg01').backup.password).toBe('Xk29fTq81mZp');
  expect(report('secret-on-other-nodes')).toContain('on cfg01 cmp01 cmp02');
});

it('does not move a secret whose value would change', () => {
  const files = plant(
    pillar({ '_param:etcd_initial_token': 'Xk29fTq81mZp' }, 'kubernetes/compute_nodes.yml'),
    unsafe(demo),
  );
  const own = plant(pillar({ '_param:etcd_initial_token': 'Zz81hTr55nBc' }, 'kubernetes/common.yml'), files);
  expect(pillarOf(own, 'ctl01').etcd.server.token).toBe('Xk29fTq81mZp');
  const { id } = findingsIn(own).find(({ rule }) => rule === 'secret-on-other-nodes');
  expect(outcomeOf(own, applyFix, { id }).message).toContain('etcd_initial_token would change');
});

it('admin-without-rights', () => {
  const unbound = without(demo, 'kubernetes/control.yml', 'kubernetes:control');
  expect(report('admin-without-rights', unbound)).toContain('Make admin a cluster-admin (mends it)');
  expect(report('admin-without-rights')).toContain('admin has no role');
  const exposed = report('admin-without-rights', unsafe(demo));
  expect(exposed).toContain('Take its password off');
  expect(exposed).not.toContain('fix:');
});

it('no-node-restriction', () => {
  const { daemon_opts } = pillarOf(fixed(plant(exampleOf('no-node-restriction'))), 'ctl01').kubernetes.master
    .apiserver;
  expect(daemon_opts['admission-control']).toBe('AlwaysPullImages,NodeRestriction');
});

it('auto-accepted-minions', () => {
  expect(report('auto-accepted-minions')).toMatch(/accept_policy: auto_accept\n {2}on cfg01\n.*mends it/);
});

describe('a model of an earlier release', () => {
  const withCloud = afterAction(demo, addonsForm, 'cloud-openstack', {
    auth_url: 'https://keystone.example.org/v3',
    username: 'k8s',
    password: 'Xk29fTq81mZp',
    tenant_name: 'lab',
    subnet_id: '42',
  });

  it.each([
    ['whole', withCloud],
    ['without its shared layers', asRepository(withCloud)],
  ])('%s, gets the pillars of a new one from the fixes', (_, files) => {
    expect(findingsIn(files)).toEqual([]);
    expect(findingsIn(unsafe(files))).toHaveLength(4);
    const after = fixed(unsafe(files));
    expect(checkProject(projectOf(after))).toEqual(checkProject(projectOf(files)));
    expect([...after.keys()].sort()).toEqual([...files.keys()].sort());
    for (const host of ['cfg01', 'cmp01']) expect(pillarOf(after, host)).toEqual(pillarOf(files, host));
    const [now, made] = [after, files].map((each) => pillarOf(each, 'ctl01'));
    delete now.kubernetes.pool.token;
    delete made.kubernetes.pool.token;
    expect(now).toEqual(made);
  });

  it('takes compute nodes after the fixes, where it had none', () => {
    const after = fixed(unsafe(saltCluster({ compute: 0 })));
    const grown = changed(after, addNodes, { role: 'compute', nodes: [{ hostname: 'cmp01' }] });
    expect(checkProject(projectOf(grown))).toEqual([]);
  });
});

const models = sharedPath('models');

it.runIf(models).each(['designer-calico-bonded', 'k8s-ha-contrail'])(
  'the fixes secure %s',
  (name) => {
    const files = readFolder(`${models}/${name}`);
    const after = fixed(files);
    // No fix turns RBAC on, since running workloads may rely on AlwaysAllow.
    expect(findingsIn(after)).toMatchObject([
      { rule: 'unsafe-setting', path: ['kubernetes', 'master', 'auth', 'mode'] },
    ]);
    expect(pillarOf(after, 'ctl01').kubernetes.master.token).toEqual(
      pillarOf(files, 'ctl01').kubernetes.master.token,
    );
    expect(pillarOf(after, 'cmp01')._param).not.toHaveProperty('kubernetes_admin_password');
  },
  30_000,
);
