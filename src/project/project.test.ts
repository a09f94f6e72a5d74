import { describe, expect, it } from 'vitest';
import { renameCluster } from '../edit/clusters/rename-cluster';
import { openProject } from '../targets/all-targets';
import { changed, faultsOf, pillarAt, projectOf } from '../test-support/changing';
import { sharedPath } from '../test-support/environment';
import { readFolder } from '../test-support/folders';
import { asRepository, labModel, withCopy } from '../test-support/lab-model';
import { modelOf } from './model';
import { addressesOf } from './node-addresses';
import { wantedLayers } from './wanted-layers';

const config = 'classes/cluster/lab/infra/config.yml';
const summary = (project) =>
  project.nodes.map(({ hostname, role, source }) => `${hostname} ${role} ${source}`);
const without = (files, prefix) => new Map([...files].filter(([path]) => !path.startsWith(prefix)));
const edited = (files, file, from, to) => new Map(files).set(file, files.get(file).replace(from, to));

describe('a project', () => {
  it('lists nodes by role, with an example for each rule that gives classes', () => {
    const project = projectOf(labModel());
    expect(summary(project)).toEqual([
      'cfg01 master file',
      ...['ctl01', 'ctl02', 'ctl03'].map((name) => `${name} control file`),
      ...['cmp01', 'cmp02', 'cmp03'].map((name) => `${name} compute file`),
      'spare-example compute example',
    ]);
    expect(addressesOf(project, project.findNode('spare-example'))).toEqual({
      control: '172.20.1.250',
      deploy: '172.20.0.250',
    });
    expect(project.resolve('spare-example.lab.example').faults).toEqual([]);
    expect(project.clusterFile).toBe('classes/cluster/lab/init.yml');
    expect(project.roleFile('master')).toBe(config);
  });

  it('derives the very files that the Salt master would write', () => {
    const files = labModel();
    const project = projectOf(without(files, 'nodes/'));
    const generated = [...files].filter(([path]) => path.startsWith('nodes/_generated/'));
    expect(generated.map(([path]) => [path, project.inventory.files.get(path)])).toEqual(generated);
    expect(project.findNode('cfg01')).toMatchObject({ name: 'cfg01.lab.example', source: 'derived' });
    expect(faultsOf(project)).toEqual([]);
  });

  it('follows an edit of a declaration from the previous project', () => {
    const files = without(labModel(), 'nodes/');
    const first = projectOf(files);
    expect(first.nodes).toHaveLength(8);
    const second = first.reopen(modelOf(edited(files, config, 'count: 3', 'count: 1')));
    expect(second.nodesIn({ kind: 'role', role: 'compute' }).map((node) => node.hostname)).toEqual([
      'cmp01',
      'spare-example',
    ]);
    expect(second.inventory.nodeFile('cmp02.lab.example')).toBeUndefined();
  });

  it.each([
    ['kubernetes/init', 'fail_on_swap: True', 'fail_on_swap: False', true],
    ['infra/init', 'enabled: true', 'enabled: false', true],
    ['infra/init', 'cluster_name: lab', 'cluster_name: other', false],
    ['kubernetes/init', 'admin_user: admin', 'admin_user: root', false],
    ['kubernetes/init', '172.20.0.13', '172.20.0.99', false],
    ['infra/config', '- system.reclass.storage', '# ', false],
  ])('after an edit of %s from %j to %j, keeps its declarations: %s', (name, from, to, isKept) => {
    const indirect = '    owner: x${_param:kubernetes_admin_user}\n    reclass_config_master:';
    let files = edited(without(labModel(), 'nodes/'), config, '    reclass_config_master:', indirect);
    files = edited(files, config, 'codename: xenial', 'codename: ${_param:owner}');
    const first = projectOf(files);
    const { declarations } = first;
    const second = first.reopen({
      ...first.model,
      files: edited(files, `classes/cluster/lab/${name}.yml`, from, to),
    });
    expect(second.declarations === declarations).toBe(isKept);
    expect(second.declarations).toEqual(projectOf(second.model.files).declarations);
  });

  it.each([
    ['a chain of parameters', '${_param:near}', "near: '${_param:far}'"],
    ['a reference that is spelt with an escape', '${_param:near}', 'near: "\\x24{_param:far}"'],
    ['a reference within a reference', '${_param:${_param:near}}', 'near: far'],
  ])('follows an edit that reaches a declaration through %s', (_, name, link) => {
    const declaration = `parameters: {reclass: {storage: {node: {extra: {name: '${name}', domain: lab.example}}}}}`;
    const files = edited(labModel(), config, 'classes:\n', 'classes:\n- a\n- b\n- c\n')
      .set('classes/a.yml', declaration)
      .set('classes/b.yml', `parameters: {_param: {${link}}}`)
      .set('classes/c.yml', 'parameters:\n  _param:\n    far: old01\n');
    const before = projectOf(files);
    expect(before.findNode('old01')).toBeDefined();
    const after = before.reopen({ ...before.model, files: edited(files, 'classes/c.yml', 'old01', 'new01') });
    expect([after.findNode('old01'), after.findNode('new01')?.hostname]).toEqual([undefined, 'new01']);
  });

  it('merges entries that share a name, and lets repeated params win', () => {
    const extra =
      '      node:\n        more:\n          name: cmp02\n          classes: [cluster.overrides]\n          params: {rack: 7, single_address: 10.9.9.9}\n';
    const project = projectOf(edited(without(labModel(), 'nodes/'), config, '      node:\n', extra));
    expect(pillarAt(project, 'cmp02', '_param')).toMatchObject({ rack: 7, single_address: '172.20.1.102' });
  });

  it.each([
    ['count: 3', 'count: 1000000000', /count is 1000000000.*20000 nodes/],
    ['count: 3', 'count: many', /whole number, not many/],
    ['172.20.0.140', '172.20.0.102', /gives 2 addresses for 3 nodes/],
  ])('names what is wrong with a repeat that has %s as %s', (from, to, message) => {
    const { declarations } = projectOf(edited(labModel(), config, from, to));
    expect(declarations.problems).toEqual([
      expect.objectContaining({ message: expect.stringMatching(message) }),
    ]);
    expect([...declarations.byHostname.keys()]).toEqual(['ctl01', 'ctl02', 'ctl03']);
  });

  it('finds a role from the pillar where the class has an unusual name', () => {
    const files = labModel()
      .set('classes/cluster/lab/gpu.yml', 'classes: [cluster.lab.kubernetes.compute]')
      .set('nodes/gpu01.lab.example.yml', 'classes: [cluster.lab.gpu]')
      .set('nodes/db01.lab.example.yml', 'classes: [cluster.lab]');
    expect(summary(projectOf(files))).toEqual(
      expect.arrayContaining(['gpu01 compute file', 'db01 other file']),
    );
  });

  it('shows one cluster of several', () => {
    const files = withCopy(labModel(), 'edge');
    expect(projectOf(files)).toMatchObject({ clusters: ['edge', 'lab'], cluster: 'lab' });
    const names = projectOf(files, 'edge').nodes.map((node) => node.name);
    expect(names).toHaveLength(8);
    expect(names.filter((name) => !name.endsWith('.edge.example'))).toEqual([]);
  });

  it('shows a node of a cluster that is gone with one cluster only, and not as its Salt master', () => {
    const files = labModel()
      .set('classes/cluster/edge/init.yml', 'parameters: {}')
      .set('nodes/cfg00.old.example.yml', 'classes: [cluster.lab2.infra.config]');
    expect(summary(projectOf(files, 'edge'))).toEqual([]);
    const lab = projectOf(files, 'lab');
    expect(lab.findNode('cfg00')).toBeDefined();
    expect(lab.master.name).toBe('cfg01.lab.example');
  });

  it('lets declarations refer to what only the Salt master’s absent file would give', () => {
    let files = without(labModel(), 'nodes/');
    files = edited(files, 'classes/cluster/lab/infra/init.yml', '    cluster_name: lab\n', '');
    files = edited(files, config, /^ {4}linux_system_codename: xenial\n/m, '');
    files = edited(files, config, 'codename: xenial', 'codename: ${_param:linux_system_codename}');
    const project = projectOf(files);
    expect(faultsOf(project)).toEqual([]);
    expect(pillarAt(project, 'cmp01', '_param:linux_system_codename')).toBe('xenial');
    expect(changed(project, renameCluster, { name: 'edge' }).nodes).toHaveLength(8);
  });

  it('makes up a valid domain where the cluster has none', () => {
    const project = projectOf(new Map([['classes/cluster/old_lab/infra/config.yml', 'parameters: {}']]));
    expect(project.master.name).toBe('cfg01.old-lab.local');
  });

  it('finds a Salt master whose class has another name', () => {
    const files = without(labModel(), 'nodes/');
    files.set('classes/cluster/lab/fuel/config.yml', files.get(config)).delete(config);
    expect(summary(projectOf(files))).toEqual(summary(projectOf(without(labModel(), 'nodes/'))));
  });

  it('takes a Salt master that declares no node for an all-in-one control node', () => {
    const files = without(without(labModel(), 'nodes/'), config).set(
      'classes/cluster/lab/salt.yml',
      'classes:\n- system.salt.master.pkg\n- cluster.lab\nparameters:\n  reclass:\n    storage:\n      class_mapping:\n        common: {expression: all}\n',
    );
    expect(summary(projectOf(files))).toEqual(['cfg01 control example']);
  });

  it('opens an inventory that has no cluster', () => {
    const project = projectOf(new Map([['nodes/web.yml', 'classes: [system.base]']]));
    expect(summary(project)).toEqual(['web other file']);
    expect(project).toMatchObject({ cluster: undefined, clusterFile: undefined, missingLayers: [] });
    expect(project.resolve('web').faults[0].kind).toBe('missing-class');
  });
});

describe('the stand-in layer', () => {
  const repository = edited(asRepository(labModel()), config, 'classes:\n', 'classes:\n- system.odd.one\n');

  it('stands in for missing layers, and takes the classes that it lacks as empty', () => {
    const project = projectOf(repository);
    expect(project.missingLayers).toEqual(['system', 'service']);
    expect(project.inventory.files.get('classes/system/odd/one.yml')).toMatch(/^#.*taken as empty\.\n$/);
    expect(faultsOf(project).filter((message) => /class/i.test(message))).toEqual([]);
    expect(project.nodesIn({ kind: 'role', role: 'control' })).toHaveLength(3);
    expect(project.isApproximate('ctl01.lab.example')).toBe(true);
    expect(project.model.files).toBe(repository);
  });

  it('takes the network layout that the cluster is written for', () => {
    const network = (files) => pillarAt(projectOf(files), 'cmp01', 'kubernetes:pool:network');
    const flat = network(repository);
    expect(flat).toMatchObject({ engine: 'calico', etcd: { members: { length: 3 } } });
    expect(flat.calico).toBeUndefined();
    const switched = 'parameters:\n  _param:\n    kubernetes_calico_enabled: true\n';
    const nested = network(new Map(repository).set('classes/cluster/overrides.yml', switched));
    expect(nested.calico).toMatchObject({ enabled: true, etcd: { members: { length: 3 } } });
    expect(nested.etcd?.members).toBeUndefined();
  });

  it('names the formulas that the cluster still lacks, and not those of unused classes', () => {
    const lent = (pattern) =>
      new Map([...labModel()].filter(([path]) => pattern.test(path))).set(
        'classes/system/unused.yml',
        'classes:\n- service.nova.control\n',
      );
    const wanted = (pattern) => wantedLayers(openProject({ files: repository, layers: lent(pattern) }));
    expect(wanted(/^classes\/system/)).toEqual({ layers: ['service'], formulas: [] });
    expect(wanted(/^classes\/(system|service\/docker)/)).toEqual({ layers: [], formulas: ['kubernetes'] });
    expect(wanted(/^classes\/(system|service)/)).toEqual({ layers: [], formulas: [] });
  });

  it('gives way to lent layers, in which a missing class is a fault again', () => {
    const layers = new Map([...labModel()].filter(([path]) => /^classes\/(system|service)/.test(path)));
    const project = openProject({ files: repository, layers });
    expect(project.missingLayers).toEqual([]);
    expect(project.isApproximate('ctl01.lab.example')).toBe(false);
    expect(faultsOf(project)).toEqual([expect.stringContaining('system.odd.one')]);
  });
});

const models = sharedPath('models');
describe.skipIf(!models).each(['virtual-mcp11-k8s-calico', 'k8s-ha-contrail', 'designer-calico-bonded'])(
  '%s',
  (name) => {
    it('gives the declared nodes’ files from its classes alone', () => {
      const files = readFolder(`${models}/${name}`);
      const project = projectOf(without(files, 'nodes/'));
      const derived = project.nodes.filter((node) => node.source === 'derived' && node.role !== 'master');
      expect(derived.length).toBeGreaterThanOrEqual(3);
      for (const { file } of derived) expect(project.inventory.files.get(file)).toBe(files.get(file));
      expect(faultsOf(project)).toEqual([]);
      expect(projectOf(asRepository(files)).nodesIn({ kind: 'role', role: 'control' })).toHaveLength(3);
    });
  },
);
