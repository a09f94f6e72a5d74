import { describe, expect, it } from 'vitest';
import { changed, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { saltCluster } from '../../test-support/clusters';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { labModel } from '../../test-support/lab-model';
import { realNodes } from '../nodes/allocate';
import { changeDomain, domainOf } from './change-domain';
import { cloneCluster } from './clone-cluster';
import { renameCluster } from './rename-cluster';

const lab = projectOf(labModel());
const shared = sharedPath('models');
const realNames = shared ? ['virtual-mcp11-k8s-calico', 'designer-calico-bonded'] : [];
const models = [['lab', lab], ...realNames.map((name) => [name, projectOf(readFolder(`${shared}/${name}`))])];

const mentions = (project, word) =>
  [...project.model.files].filter(([path, text]) => (path + text).includes(word)).map(([path]) => path);
const names = (project) => realNodes(project).map((node) => `${node.name} ${node.source}`);
const password = (project) => pillarAt(project, 'ctl01', '_param:kubernetes_admin_password');

it('renames the cluster in a new model’s README', () => {
  const after = changed(projectOf(saltCluster()), renameCluster, { name: 'edge' });
  expect(after.model.files.get('README.md')).toBe(saltCluster({ name: 'edge' }).get('README.md'));
});

describe.each(models)('%s', (name, project) => {
  it('is renamed with its classes, and keeps its secrets unless asked', () => {
    const after = changed(project, renameCluster, { name: 'edge' });
    expect(after.clusters).toEqual(['edge']);
    expect(mentions(after, `cluster.${name}`)).toEqual([]);
    expect(names(after)).toEqual(names(project));
    expect(faultsOf(after)).toEqual([]);
    expect(password(after)).toBe(password(project));
    expect(password(changed(project, renameCluster, { name: 'edge', freshSecrets: true }))).not.toBe(
      password(project),
    );
  });

  it('takes another domain, and its node files follow', () => {
    const after = changed(project, changeDomain, { domain: 'k8s.test' });
    expect(mentions(after, domainOf(project))).toEqual([]);
    expect(names(after)).toEqual(realNodes(project).map((node) => `${node.hostname}.k8s.test file`));
    expect(faultsOf(after)).toEqual([]);
  });

  it('is cloned with fresh secrets, and is itself left alone', () => {
    const after = changed(project, cloneCluster, { name: 'edge', domain: 'edge.test' });
    expect(after.cluster).toBe('edge');
    expect([...project.model.files].filter(([path, text]) => after.model.files.get(path) !== text)).toEqual(
      [],
    );
    expect(mentions(after, domainOf(project))).toEqual(mentions(project, domainOf(project)));
    expect(names(after)).toEqual(realNodes(project).map((node) => `${node.hostname}.edge.test file`));
    expect(faultsOf(after)).toEqual([]);
    expect(password(after)).not.toBe(password(project));
  });
});

it('keeps the nodes’ names when the domain is made from the cluster’s name', () => {
  const files = labModel();
  const file = 'classes/cluster/lab/infra/init.yml';
  files.set(file, files.get(file).replace('cluster_domain: lab.', 'cluster_domain: ${_param:cluster_name}.'));
  expect(domainOf(changed(projectOf(files), renameCluster, { name: 'edge' }))).toBe('lab.example');
});

it.each([
  [renameCluster, { name: '../up' }, /lower-case letters/],
  [renameCluster, { name: 'overrides' }, /already|another meaning/],
  [cloneCluster, { name: 'lab', domain: 'x.test' }, /named lab already/],
  [cloneCluster, { name: 'edge', domain: 'lab.example' }, /another domain/],
  [changeDomain, { domain: 'a b' }, /Type a domain/],
])('refuses a bad name (%#)', (change, args, message) => {
  expect(refused(lab, change, args).message).toMatch(message);
});
