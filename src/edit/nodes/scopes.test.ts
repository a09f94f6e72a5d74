import { describe, expect, it } from 'vitest';
import { registration } from '../../targets/salt/nodes/registration';
import { changed, changedLines, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { saltCluster } from '../../test-support/clusters';
import { labModel } from '../../test-support/lab-model';
import { nodeTable } from '../../views/node-table';
import { addGroup, removeGroup, renameGroup } from './groups';
import { removeNodes } from './remove-nodes';
import { resetOverrides, scopeFile } from './scope-file';
import { updateNodes } from './update-nodes';

const lab = projectOf(labModel());
const scaffold = projectOf(saltCluster());
const driver = 'docker:host:options:log-driver';

function setDriver(draft, { scope, value }) {
  draft.edit(scopeFile(draft, scope), { set: ['parameters', ...driver.split(':')], value });
  return 'Set';
}
const override = (project, node, value) =>
  changed(project, setDriver, { scope: { kind: 'node', node }, value });

describe('overrides for one node', () => {
  it.each(['ctl02', 'cmp02'])('go into a class that the declaration of %s names', (hostname) => {
    const after = override(lab, hostname, 'syslog');
    expect(pillarAt(after, hostname, driver)).toBe('syslog');
    expect(pillarAt(after, hostname.replace('2', '1'), driver)).toBe('json-file');
    expect(after.declarations.byHostname.get(hostname).classes.at(-1)).toBe(
      `cluster.lab.kubernetes.nodes.${hostname}`,
    );
  });

  it('show in the table, follow a rename, and leave nothing behind', () => {
    const renamed = changed(override(scaffold, 'cmp01', 'syslog'), updateNodes, {
      updates: [{ node: 'cmp01', hostname: 'big' }],
    });
    expect(pillarAt(renamed, 'big', driver)).toBe('syslog');
    expect(nodeTable(renamed, { role: 'compute' }).rows.map((row) => row.overrides?.topics)).toEqual([
      ['docker'],
      undefined,
    ]);
    expect(
      [...changed(renamed, removeNodes, { nodes: ['big'] }).model.files].filter(([path, text]) =>
        /\bbig\b/.test(path + text),
      ),
    ).toEqual([]);
    expect(
      changedLines(lab, changed(override(lab, 'ctl02', 'syslog'), resetOverrides, { nodes: ['ctl02'] })),
    ).toEqual([]);
  });

  it('are refused for an example node', () => {
    expect(refused(lab, setDriver, { scope: { kind: 'node', node: 'spare-example' } }).message).toMatch(
      /register themselves/,
    );
  });
});

describe('groups', () => {
  const grouped = (project) =>
    changed(changed(project, addGroup, { name: 'gpu', nodes: ['cmp01', 'cmp02'] }), setDriver, {
      scope: { kind: 'group', group: 'gpu' },
      value: 'journald',
    });

  it('lie between the role and the node, whichever came first', () => {
    const after = grouped(override(lab, 'cmp02', 'syslog'));
    expect(['cmp01', 'cmp02', 'cmp03'].map((name) => pillarAt(after, name, driver))).toEqual([
      'journald',
      'syslog',
      'json-file',
    ]);
    expect(after.sampleNode('compute').hostname).toBe('cmp03');
  });

  it('can be renamed and removed', () => {
    const renamed = changed(grouped(scaffold), renameGroup, { name: 'gpu', to: 'fast' });
    expect(renamed.findNode('cmp02').group).toBe('fast');
    expect(pillarAt(renamed, 'cmp02', driver)).toBe('journald');
    expect(changedLines(scaffold, changed(renamed, removeGroup, { name: 'fast' }))).toEqual([]);
  });

  it('take no control node', () => {
    expect(refused(lab, addGroup, { name: 'gpu', nodes: ['ctl01'] }).message).toMatch(/Only compute nodes/);
  });
});

describe('self-registration', () => {
  it('gives a matching machine all that it needs', () => {
    const after = changed(scaffold, registration.addRule, { prefix: 'auto', group: 'loan' });
    expect(faultsOf(after)).toEqual([]);
    expect(pillarAt(after, 'cfg01', 'salt:master:reactor:reclass/minion/classify')).toHaveLength(1);
    const trial = registration.tryHostname(after, { hostname: 'auto17' });
    expect(trial).toMatchObject({ rules: ['kubernetes_compute_auto'], faults: [] });
    expect(trial.file).toMatch(
      /kubernetes\.compute\n.*groups\.loan\n[^]*single_address: [\d.]+\n +deploy_address: [\d.]+\n/,
    );
    expect(registration.tryHostname(after, { hostname: 'other' }).refusal).toMatch(/No rule/);
    expect(
      registration.rules(changed(after, registration.removeRule, { name: 'kubernetes_compute_auto' })),
    ).toEqual([]);
  });

  it('repeats no parameter that a common rule gives', () => {
    const lines = changedLines(lab, changed(lab, registration.addRule, { prefix: 'auto' }));
    expect(lines.filter((line) => /_address/.test(line))).toEqual([]);
  });

  it('says what a registered node would lack', () => {
    const files = labModel();
    const config = 'classes/cluster/lab/infra/config.yml';
    files.set(config, files.get(config).replace(/ +deploy_address:\n.*node_deploy_ip>>\n/, ''));
    expect(registration.tryHostname(projectOf(files), { hostname: 'spare1' }).faults.join()).toContain(
      'deploy_address',
    );
  });

  it('refuses a start that a control node has too', () => {
    expect(refused(lab, registration.addRule, { prefix: 'ct' }).message).toMatch(/ctl01 starts with ct/);
  });
});
