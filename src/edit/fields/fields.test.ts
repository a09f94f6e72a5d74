import { describe, expect, it } from 'vitest';
import { roleKey } from '../../spec/setting';
import { clusterForm } from '../../targets/salt/cluster/cluster-form';
import { dockerForm } from '../../targets/salt/docker/docker-form';
import { kubeletForm } from '../../targets/salt/kubelet/kubelet-form';
import { saltRoutesForm } from '../../targets/salt/network/network-forms';
import { saltCluster } from '../../test-support/clusters';
import { cluster, FormSession, node, role } from '../../test-support/form-session';
import { asRepository, labModel } from '../../test-support/lab-model';
import { hasRealReclass, realNodeInfo } from '../../test-support/real-reclass';
import { updateNodes } from '../nodes/update-nodes';

const lab = labModel();
const fresh = saltCluster();
const computeFile = 'classes/cluster/lab/kubernetes/compute.yml';
const edited = (file, edit) => new Map(lab).set(file, edit(lab.get(file)));

describe('reading a field', () => {
  it('gives the value, the parameter behind it and its line', () => {
    expect(new FormSession(lab, kubeletForm, role('compute')).field('fail-on-swap')).toMatchObject({
      value: true,
      raw: '${_param:kubelet_fail_on_swap}',
      origins: [{ file: 'classes/cluster/lab/kubernetes/init.yml', line: 13 }],
      isInherited: true,
      isOverride: false,
      isApproximate: false,
    });
  });

  it('marks only what rests on the stand-in layer', () => {
    const session = new FormSession(asRepository(lab), kubeletForm);
    expect(session.field('allow-privileged').isApproximate).toBe(true);
    expect(session.at(cluster, dockerForm).field('bip').isApproximate).toBe(false);
  });

  it('names a file with a syntax error, and refuses to write to it', () => {
    const session = new FormSession(
      edited(computeFile, (text) => `${text}  broken: [\n`),
      dockerForm,
    );
    expect(session.view.broken.map(({ file }) => file)).toEqual([computeFile]);
    expect(() => session.set('bip', '10.9.0.1/24')).toThrow(/syntax error/);
  });
});

describe('where a write goes', () => {
  it('follows a parameter to its definition', () => {
    const session = new FormSession(fresh, kubeletForm).set('verbosity', '4');
    expect(session.changes).toEqual({
      'kubernetes/init.yml': ['-kubelet_verbosity: 2', '+kubelet_verbosity: 4'],
    });
  });

  it('overrides a shared layer in a class that only the right roles merge', () => {
    const session = new FormSession(lab, kubeletForm).set('allow-privileged', false);
    expect(session.changes).toEqual({
      'kubernetes/compute.yml': ['+allow_privileged: false'],
      'kubernetes/control.yml': ['+kubelet:', '+allow_privileged: false'],
    });
    expect(session.pillar('cmp01', 'kubernetes:master')).toBeUndefined();
  });

  it('keeps CRLF and the lack of a last line break', () => {
    const files = edited(computeFile, (text) => text.trimEnd().replaceAll('\n', '\r\n'));
    const session = new FormSession(files, dockerForm).set('bip', '10.9.0.1/24').set('storage-driver', 'zfs');
    expect(session.files.get(computeFile)).toBe(
      files.get(computeFile).replace(/172.31.255.1(.*)/, '10.9.0.1$1\r\n        storage-driver: zfs'),
    );
  });

  it.each([
    ['a role', role('control'), 'ctl02', 'cmp01', 'control nodes'],
    ['a node', node('cmp01'), 'cmp01', 'cmp02', 'cmp01'],
  ])('overrides for %s, shows that, and resets', (_, scope, inside, outside, who) => {
    const session = new FormSession(fresh, kubeletForm, scope).set('verbosity', '7');
    expect(session.field('verbosity')).toMatchObject({ value: '7', isOverride: true });
    expect(session.pillar(inside, 'kubernetes:pool:verbosity')).toBe(7);
    expect(session.pillar(outside, 'kubernetes:pool:verbosity')).toBe(2);

    session.at(cluster).set('verbosity', '3');
    expect(session.field('verbosity')).toMatchObject({ value: '3', isOverride: false, overrides: [{ who }] });
    expect(session.pillar(inside, 'kubernetes:pool:verbosity')).toBe(7);

    session.set('verbosity', '2').at(scope).reset('verbosity');
    expect(session.changes).toEqual({});
  });

  it('puts a group between its role and its nodes', () => {
    const group = { kind: 'group', group: 'gpu' };
    const session = new FormSession(fresh, kubeletForm, node('cmp01')).set('verbosity', '9');
    session.apply(updateNodes, { updates: ['cmp01', 'cmp02'].map((name) => ({ node: name, group: 'gpu' })) });
    session.at(group).set('verbosity', '5');
    expect(session.field('verbosity')).toMatchObject({
      value: '5',
      isOverride: true,
      overrides: [{ who: 'cmp01' }],
    });
    const verbosityOn = (hostname) => session.pillar(hostname, 'kubernetes:pool:verbosity');
    expect(['cmp01', 'cmp02', 'ctl01'].map(verbosityOn)).toEqual([9, 5, 2]);
    expect(session.at(role('compute')).field('verbosity').value).toBe('2');
    session.at(node('cmp01')).reset('verbosity');
    expect(verbosityOn('cmp01')).toBe(5);
  });

  it('keeps an override with a reference from a node on which that is undefined', () => {
    const file = 'classes/system/kubernetes/pool/cluster.yml';
    const image =
      '  _param:\n    repo: a.example\n    kubernetes_hyperkube_image: ${_param:repo}/hyperkube:v1.8.0\n';
    const files = edited('classes/cluster/lab/kubernetes/init.yml', (text) =>
      text.replace(/.*hyperkube_image.*\n/, ''),
    );
    const session = new FormSession(files.set(file, lab.get(file) + image), clusterForm).set(
      'version',
      'v1.9.0',
    );
    expect(session.pillar('cmp01', 'kubernetes:common:hyperkube:image')).toBe('a.example/hyperkube:v1.9.0');
    expect(Object.keys(session.changes)).toEqual(['kubernetes/compute.yml']);
  });

  it('shows the role’s own value when its only node has an override', () => {
    const session = new FormSession(saltCluster({ compute: 1 }), dockerForm, node('cmp01'));
    session.set('bip', '10.9.0.1/24');
    expect(session.at(role('compute')).field('bip').value).toBe('172.31.255.1/24');
  });

  it('sets a role that has no node yet', () => {
    const session = new FormSession(saltCluster({ compute: 0 }), dockerForm, role('compute'));
    expect(Object.keys(session.set('storage-driver', 'zfs').changes)).toEqual(['kubernetes/compute.yml']);
  });

  it('refuses to change a constant', () => {
    const files = edited('classes/service/docker/host.yml', (text) =>
      text.replace('log-driver', '=log-driver'),
    );
    expect(() => new FormSession(files, dockerForm).set('log-driver', 'none')).toThrow(
      /reclass would refuse/,
    );
  });
});

describe('lists', () => {
  const dns = 'linux:network:resolv:dns';

  it('get only the items that a scope adds', () => {
    const session = new FormSession(fresh, saltRoutesForm, role('compute'));
    session.set('resolv:dns', ['8.8.8.8', '8.8.4.4', '1.1.1.1']);
    expect(session.changes).toEqual({ 'kubernetes/compute.yml': ['+resolv:', '+dns:', '+- 1.1.1.1'] });
    expect(session.at(cluster).field('resolv:dns').value).toEqual(['8.8.8.8', '8.8.4.4']);
  });

  it('are replaced where an inherited item goes', () => {
    const session = new FormSession(fresh, saltRoutesForm, role('compute')).set('resolv:dns', ['8.8.4.4']);
    expect(session.changes).toEqual({ 'kubernetes/compute.yml': ['+resolv:', '+~dns:', '+- 8.8.4.4'] });
    expect(session.pillar('cmp01', dns)).toEqual(['8.8.4.4']);
    expect(session.pillar('ctl01', dns)).toEqual(['8.8.8.8', '8.8.4.4']);
    expect(session.reset('resolv:dns').changes).toEqual({});
  });

  it('lead to the role that replaces them, not to one that includes its class', () => {
    const session = new FormSession(lab, saltRoutesForm, role('compute')).set('resolv:dns', ['9.9.9.9']);
    expect(session.at(cluster).field('resolv:dns').overrides).toMatchObject([
      { scope: role('compute'), who: 'compute nodes and control nodes', replaces: true },
    ]);
  });
});

describe('taking an inherited key away', () => {
  it('replaces its parent, and Reset undoes that', () => {
    const session = new FormSession(lab, dockerForm, node('ctl01')).set('log-driver', '');
    expect(session.pillar('ctl01', 'docker:host:options')).toEqual({ bip: '172.31.255.1/24' });
    expect(session.notes).toEqual([expect.stringContaining('docker:host:options is now copied')]);
    expect(session.field('bip').isOverride).toBe(false);
    expect(session.field('log-driver').isOverride).toBe(true);
    expect(session.reset('log-driver').changes).toEqual({});
  });

  it('does not bring it back when the copy is emptied', () => {
    const session = new FormSession(lab, dockerForm, node('ctl01')).set('log-driver', '').set('bip', '');
    expect(session.pillar('ctl01', 'docker:host:options')).toEqual({});
  });
});

describe('typed text', () => {
  const texts = [
    '${_param:cluster_name}',
    '$[ exports:a ]',
    '<b>x</b> "q" \'s\'',
    'a\nb: c',
    'yes',
    '1.10',
    '# x',
  ];
  const settings = texts.map((_, index) => ({
    id: `text${index}`,
    label: 'Text',
    input: { kind: 'text' },
    keys: [roleKey('all', `typed:text${index}`)],
  }));
  const form = () => [{ id: 'texts', title: 'Texts', settings }];

  it.runIf(hasRealReclass())('stays text for real reclass', () => {
    const session = texts.reduce(
      (each, text, index) => each.set(`text${index}`, text),
      new FormSession(lab, form),
    );
    expect(texts.map((_, index) => session.field(`text${index}`).value)).toEqual(texts);
    expect(Object.values(realNodeInfo(session.files, 'ctl01.lab.example').parameters.typed)).toEqual(texts);
  });

  it('is refused where it is invalid', () => {
    expect(() => new FormSession(lab, kubeletForm).set('verbosity', '11')).toThrow('from 0 to 10');
  });
});
