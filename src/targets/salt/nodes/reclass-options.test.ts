import { describe, expect, it } from 'vitest';
import { checkProject } from '../../../checks/check-project';
import { openProject } from '../../all-targets';
import { entriesFrom, link, openEntries, tinyModel } from '../../../test-support/entries';
import { dig } from '../../../yaml/value';

const under = (prefix, files = tinyModel) => Object.fromEntries(entriesFrom(files, prefix));
const projectOf = (contents) => openProject(openEntries(entriesFrom(contents)).model);
const findingsOf = (project, ...rules) =>
  checkProject(project)
    .filter(({ rule }) => rules.includes(rule))
    .map(({ rule, file, line }) => `${file}:${line} ${rule}`);

describe('the folders of reclass-config.yml', () => {
  it.each([
    ['', 'inventory', 'inventory/'],
    ['site/', './salt/model/', 'site/salt/model/'],
    ['etc/', '../inventory', 'inventory/'],
    ['', '/srv/salt/reclass', ''],
    ['', '/srv/salt/reclass', 'salt/reclass/'],
    ['', '~/model', 'inventory/'],
    ['inventory/', 'inventory', 'inventory/'],
  ])('in "%s", the base %s leads to "%s"', (folder, base, root) => {
    const config = `inventory_base_uri: ${base}\ndefault_environment: prd\n`;
    const project = projectOf({ ...under(root), [`${folder}reclass-config.yml`]: config });
    expect([project.cluster, project.resolve('cmp01').environment]).toEqual(['lab', 'prd']);
    expect(project.resolve('cmp01').faults).toEqual([]);
  });

  it('prefers the base to a model beside the file', () => {
    const project = projectOf({
      ...under('new/'),
      'nodes/old.yml': '',
      'classes/old.yml': '',
      'reclass-config.yml': 'inventory_base_uri: new',
    });
    expect(project.inventory.nodeNames).toEqual(['cmp01']);
  });

  it.each([
    ['nodes_uri: hosts\nclasses_uri: roles', 'inv/hosts', 'inv/roles'],
    ['nodes_uri: ../hosts', 'hosts', 'inv/classes'],
  ])('joins %j to the base', (uris, nodes, classes) => {
    const project = projectOf({
      'reclass-config.yml': `inventory_base_uri: inv\n${uris}`,
      [`${nodes}/a.yml`]: 'classes: [web]',
      [`${classes}/web.yml`]: 'parameters: {port: http}',
    });
    expect(dig(project.resolve('a').parameters, 'port')).toBe('http');
  });

  it('never passes a model in which no node is found', () => {
    const elsewhere = { 'reclass-config.yml': '# ours\ninventory_base_uri: ../elsewhere\n' };
    expect(findingsOf(projectOf(elsewhere), 'no-nodes')).toEqual(['reclass-config.yml:2 no-nodes']);
    expect(findingsOf(projectOf({ 'classes/a.yml': '' }), 'no-nodes')).toEqual(['classes/a.yml:1 no-nodes']);
    expect(findingsOf(projectOf(tinyModel), 'no-nodes')).toEqual([]);
  });
});

describe("the Salt master's options", () => {
  const config = 'classes/cluster/lab/infra/config.yml';
  const master = (options) =>
    `classes: [cluster.lab]\nparameters:\n  salt:\n    master:\n      pillar:\n        engine: reclass\n        reclass: {${options}}\n`;
  const modelWith = (options, others) => ({
    ...tinyModel,
    [config]: master(options),
    'classes/a.yml': 'parameters: {a: {b: 1}}',
    'nodes/cmp01.yml': 'classes: [cluster.lab.kubernetes.compute, a]\nparameters: {a: null}',
    ...others,
  });
  const isRefused = (project) => project.resolve('cmp01').faults.length > 0;

  it('apply to every node, and follow an edit', () => {
    let project = projectOf(modelWith(''));
    const edit = (file, text) => {
      project = project.reopen({ ...project.model, files: new Map(project.model.files).set(file, text) });
      return isRefused(project);
    };
    const lax = (value) => edit('classes/cluster/lab/init.yml', `parameters: {_param: {lax: ${value}}}`);
    expect(isRefused(project)).toBe(true);
    expect(edit(config, master('allow_none_override: true'))).toBe(false);
    expect(lax(false)).toBe(false);
    expect(edit(config, master('allow_none_override: "${_param:lax}"'))).toBe(true);
    expect(lax(true)).toBe(false);
    expect(edit(config, master(''))).toBe(true);
  });

  it('map classes and ignore missing ones, but take nothing that the formula leaves out', () => {
    const options =
      'ignore_class_notfound: true, class_mappings: [{target: cmp*, class: a}], default_environment: prd';
    const node = projectOf(
      modelWith(options, { 'nodes/cmp01.yml': 'classes: [cluster.lab, absent]' }),
    ).resolve('cmp01');
    expect([node.faults, node.environment, node.classes.includes('a')]).toEqual([[], 'base', true]);
  });

  it('replace those of reclass-config.yml, and a finding says so', () => {
    const file = { 'reclass-config.yml': 'output: json\ninventory_base_uri: .\nallow_none_override: true\n' };
    const project = projectOf(modelWith('', file));
    expect(isRefused(project)).toBe(true);
    expect(findingsOf(project, 'unread-option')).toEqual(['reclass-config.yml:3 unread-option']);
    expect(findingsOf(projectOf(modelWith('allow_none_override: true', file)), 'unread-option')).toEqual([]);
    expect(isRefused(projectOf(modelWith('', { ...file, [config]: '' })))).toBe(false);
  });
});

describe('behind a symbolic link', () => {
  const twice = 'parameters:\n  a: 1\n  a: 2\n';
  const node = { 'nodes/a.yml': 'classes: [cluster.lab, shared.x]', 'classes/cluster/lab/init.yml': '' };

  it.each([
    ['a file', { ...node, 'classes/shared/x.yml': link('../../lib/x.yml'), 'lib/x.yml': twice }, 'lib/x.yml'],
    ['a folder', { ...node, 'classes/shared': link('../lib'), 'lib/x.yml': twice }, 'lib/x.yml'],
    ['a node', { 'nodes/a.yml': link('../lib/x.yml'), 'classes/b.yml': '', 'lib/x.yml': twice }, 'lib/x.yml'],
    [
      'a class beside the model',
      { ...under('m/', { ...node, 'classes/shared': link('../../lib') }), 'lib/x.yml': twice },
      'classes/shared/x.yml',
    ],
    [
      'a node beside the model',
      { 'm/nodes/a.yml': link('../../lib/x.yml'), 'm/classes/b.yml': '', 'lib/x.yml': twice },
      'nodes/a.yml',
    ],
    [
      'an unused class of the cluster',
      {
        'nodes/a.yml': 'classes: [cluster.lab]',
        'classes/cluster/lab/init.yml': '',
        'classes/cluster/lab/x.yml': link('../../../lib/x.yml'),
        'lib/x.yml': twice,
      },
      'lib/x.yml',
    ],
    [
      'a whole cluster without nodes',
      { 'classes/cluster/lab': link('../../lib'), 'lib/infra/config.yml': twice },
      'lib/infra/config.yml',
    ],
  ])('%s is checked', (_, contents, file) => {
    expect(findingsOf(projectOf(contents), 'duplicate-key', 'no-nodes')).toEqual([`${file}:3 duplicate-key`]);
  });
});
