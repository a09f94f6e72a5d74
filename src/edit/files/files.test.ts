import { describe, expect, it } from 'vitest';
import { findUses } from '../../language/find-references';
import { searchFiles } from '../../language/hits';
import { listFiles } from '../../project/list-files';
import { modelOf } from '../../project/model';
import { applyEdits } from '../../reclass/files';
import { openProject } from '../../targets/all-targets';
import { asRepository, labModel, withCopy } from '../../test-support/lab-model';
import { hasRealReclass, realInventory } from '../../test-support/real-reclass';
import { applyChange } from '../apply-change';
import { createFile, deletePath, renamePath } from './file-changes';

const lab = labModel();
const cluster = 'classes/cluster/lab/';
const change = (what, args, files = lab) => applyChange(openProject(modelOf(files)), what, args);

describe('renaming', () => {
  const move = { from: `${cluster}kubernetes/compute.yml`, to: `${cluster}roles/worker.yml` };

  it('updates class lists, declarations and node files, and keeps references in names', () => {
    const { edits } = change(renamePath, move);
    const after = applyEdits(lab, edits);
    expect(after.get(move.to)).toBe(lab.get(move.from));
    expect(after.has(move.from)).toBe(false);
    for (const file of [`${cluster}kubernetes/control.yml`, 'nodes/_generated/cmp02.lab.example.yml']) {
      expect(after.get(file)).toBe(lab.get(file).replace('lab.kubernetes.compute', 'lab.roles.worker'));
    }
    expect(after.get(`${cluster}infra/config.yml`)).toBe(
      lab.get(`${cluster}infra/config.yml`).replaceAll('.kubernetes.compute', '.roles.worker'),
    );
  });

  it.runIf(hasRealReclass())('leaves the pillars as they were, by real reclass, when a folder moves', () => {
    const { edits } = change(renamePath, { from: `${cluster}kubernetes/`, to: `${cluster}k8s/` });
    const [before, after] = [lab, applyEdits(lab, edits)].map((files) => realInventory(files));
    for (const node of ['ctl01.lab.example', 'cmp03.lab.example']) {
      expect(after[node].classes).toContain('cluster.lab.k8s.compute');
      expect(after[node].parameters).toEqual(before[node].parameters);
    }
  });

  it('keeps the meaning of relative names, and leaves those that still hold', () => {
    const files = new Map([
      ['classes/a/one.yml', 'classes: [.two, other] # kept\n'],
      ['classes/a/two.yml', ''],
      ['classes/other.yml', 'classes:\n- "a.two"\nparameters: {list: [a.two]}\n'],
    ]);
    const moved = (from, to) => change(renamePath, { from, to }, files).edits;
    expect(moved('classes/a/one.yml', 'classes/b/one.yml').get('classes/b/one.yml')).toBe(
      'classes: [a.two, other] # kept\n',
    );
    const folder = moved('classes/a/', 'classes/b/');
    expect(folder.get('classes/b/one.yml')).toBe(files.get('classes/a/one.yml'));
    expect(folder.get('classes/other.yml')).toBe('classes:\n- "b.two"\nparameters: {list: [a.two]}\n');
  });

  it('says which list it could not update', () => {
    const { notes } = change(renamePath, { from: move.from, to: 'classes/shared/worker.yml' });
    expect(notes[0].message).toMatch(/config\.yml still names cluster\..*\.kubernetes\.compute.*by hand/);
  });
});

describe('creating and deleting', () => {
  it('creates an empty file', () => {
    expect([...change(createFile, { file: `${cluster}extra/a.yml` }).edits]).toEqual([
      [`${cluster}extra/a.yml`, ''],
    ]);
  });

  it.each([
    ['', /Type a path/],
    ['../a.yml', /starts at the model’s folder/],
    ['/etc/a.yml', /starts at the model’s folder/],
    ['classes/', /ends in a name/],
    ['a\\b.yml', /cannot hold/],
    ['.git/config', /left out/],
    [`${cluster}INIT.yml`, /init\.yml exists already/],
    [`${cluster}init.yml/a.yml`, /exists already/],
    [`${cluster}infra`, /is a folder/],
    [`${cluster}infra.yml`, /cluster\.lab\.infra/],
  ])('refuses the path “%s”', (file, reason) => {
    expect(change(createFile, { file }).message).toMatch(reason);
    expect(change(renamePath, { from: 'classes/cluster/overrides.yml', to: file }).message).toMatch(reason);
  });

  it('warns of a class list that a deletion breaks', () => {
    const { edits, notes } = change(deletePath, { path: 'classes/cluster/overrides.yml' });
    expect([...edits]).toEqual([['classes/cluster/overrides.yml', null]]);
    expect(notes).toMatchObject([{ place: { file: `${cluster}init.yml`, line: 4 } }]);
  });

  it('deletes nothing but what was asked, even where that declared the nodes', () => {
    expect([...change(deletePath, { path: `${cluster}infra/config.yml` }).edits.keys()]).toEqual([
      `${cluster}infra/config.yml`,
    ]);
  });
});

describe('listing and searching', () => {
  it('tells the user’s files from lent, stand-in and derived ones', () => {
    const layers = new Map([...lab].filter(([file]) => file.startsWith('classes/service/')));
    const listed = listFiles(openProject({ files: asRepository(lab), layers }));
    const originOf = (file) => listed.find((each) => each.file === file).origin;
    expect(originOf(`${cluster}init.yml`)).toBe('own');
    expect(originOf('classes/service/docker/host.yml')).toBe('lent');
    expect(originOf('classes/system/etcd/server/cluster.yml')).toBe('stand-in');
    expect(originOf('nodes/_generated/cmp01.lab.example.yml')).toBe('derived');
  });

  it('searches for the text as typed, and masks secrets in what it shows', () => {
    const search = (text) => searchFiles(openProject(modelOf(lab)), { search: text }).hits;
    expect(search('# the rack')).toMatchObject([{ file: `${cluster}infra/init.yml`, line: 13, column: 41 }]);
    expect(search('# The rack')).toEqual([]);
    expect(search('.*')).toEqual([]);
    expect(search('admin_password: v')[0].excerpt.join('')).toBe(
      `kubernetes_admin_password: ${'•'.repeat(20)}`,
    );
  });
});

describe('in a repository of two clusters', () => {
  const project = openProject(modelOf(withCopy(lab, 'edge'), 'lab'));
  const clustersOf = ({ hits }) => [
    ...new Set(hits.flatMap(({ file }) => /^classes\/cluster\/(\w+)\//.exec(file)?.[1] ?? [])),
  ];

  const move = (name, from, to) =>
    applyChange(project, renamePath, {
      from: `classes/cluster/${name}/kubernetes/${from}`,
      to: `classes/cluster/${name}/kubernetes/${to}`,
    });

  it.each([
    ['lab', 'edge'],
    ['edge', 'lab'],
  ])('renaming a class of %s follows its own cluster_name, and leaves %s alone', (name, other) => {
    const { edits } = move(name, 'compute.yml', 'worker.yml');
    expect(edits.get(`classes/cluster/${name}/infra/config.yml`)).toContain('}.kubernetes.worker');
    expect([...edits.keys()].filter((file) => file.includes(other))).toEqual([]);
  });

  it.each(['lab', 'edge'])('renaming a class of %s leaves a shared list that serves both', (name) => {
    const { edits, notes } = move(name, 'control.yml', 'master.yml');
    expect([...edits.keys()].filter((file) => file.startsWith('classes/system/'))).toEqual([]);
    expect(notes).toMatchObject([{ place: { file: expect.stringContaining('kubernetes_control_cluster') } }]);
  });

  it('search lists the cluster that is shown first', () => {
    expect(clustersOf(searchFiles(project, { search: 'cluster_domain' }))).toEqual(['lab', 'edge']);
  });

  it('the references of a parameter leave out the other cluster', () => {
    const file = `${cluster}infra/init.yml`;
    const lines = lab.get(file).split('\n');
    const line = lines.findIndex((text) => text.startsWith('    cluster_domain:')) + 1;
    expect(clustersOf(findUses(project, { file, line, column: 7 }))).toEqual(['lab']);
  });
});
