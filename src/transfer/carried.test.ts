import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { readFolder } from '../cli/read-folder';
import { cloneCluster } from '../edit/clusters/clone-cluster';
import { removeCluster } from '../edit/clusters/remove-cluster';
import { renameCluster } from '../edit/clusters/rename-cluster';
import { createFile, deletePath, renamePath } from '../edit/files/file-changes';
import { record, stepBack } from '../store/history';
import { changedParts, headerFor, restore } from '../store/saving/format';
import { openProject } from '../targets/all-targets';
import { changed, faultsOf, pillarAt, refused } from '../test-support/changing';
import { entriesFrom, file, link, openEntries } from '../test-support/entries';
import { findProgram, hasTool } from '../test-support/environment';
import { labModel } from '../test-support/lab-model';
import { withEntries } from '../test-support/on-disk';
import { changesSinceOpened, withCarriedReverted } from '../ui/review/changes-since-opened';
import { omissionsNow } from './carried';
import { packWorkspace } from './download/pack';
import { writePatch } from './download/patch';

const [lab, edge] = ['classes/cluster/lab', 'classes/cluster/edge'];
const files = labModel();
const entries = entriesFrom({
  ...Object.fromEntries(files),
  [`${lab}/init.yml`]: files
    .get(`${lab}/init.yml`)
    .replace('classes:\n', 'classes:\n- cluster.lab.files.site\n'),
  [`${lab}/files/ca é.der`]: file([0, 255]),
  [`${lab}/files/run.sh`]: file('true\n', 0o755),
  [`${lab}/files/site.yml`]: link('../../lab/real.yml'),
  [`${lab}/files/shared`]: link('../../../system'),
  [`${lab}/real.yml`]: 'parameters: {site: here}\n',
  'ca.der': link(`${lab}/files/ca é.der`),
});
const opened = openEntries(entries);
const project = openProject(opened.model);
const after = (...steps) => ({
  ...opened,
  model: steps.reduce((each, [change, args]) => changed(each, change, args), project).model,
});
const packed = (workspace) => packWorkspace(workspace, 'whole');
const withoutFolders = (all) =>
  new Map(
    [...all]
      .filter(([, { kind }]) => kind !== 'folder')
      .map(([path, { target, bytes, mode }]) => [path, target ?? [[...bytes].join(), mode & 0o100]]),
  );

const rename = [renameCluster, { name: 'edge' }];
const clone = [cloneCluster, { name: 'edge', domain: 'edge.test' }];
const showLab = [(draft) => draft.showCluster('lab')];

it.each([
  ['Rename', rename, edge],
  ['Clone', clone, lab],
])('%s takes binary files, links and permissions along', (_, step, outsideLeadsTo) => {
  const workspace = after(step);
  const zip = packed(workspace);
  expect(zip.get(`${edge}/files/ca é.der`)).toEqual(file([0, 255]));
  expect(zip.get(`${edge}/files/run.sh`).mode).toBe(0o755);
  expect(zip.get(`${edge}/files/site.yml`)).toEqual(link('../real.yml'));
  expect(zip.get(`${edge}/files/shared`)).toEqual(link('../../../system'));
  expect(zip.get('ca.der')).toEqual(link(`${outsideLeadsTo}/files/ca é.der`));
  expect(zip.has(`${lab}/files/ca é.der`)).toBe(outsideLeadsTo === lab);
  for (const model of [workspace.model, { ...openEntries(zip).model, cluster: 'edge' }]) {
    expect(faultsOf(openProject(model))).toEqual([]);
    expect(pillarAt(openProject(model), 'ctl01', 'site')).toBe('here');
  }
});

describe.each([
  ['a rename', [rename]],
  ['a clone', [clone]],
  ['a clone whose original is removed', [clone, showLab, [removeCluster]]],
  ['a folder moved deeper', [[renamePath, { from: `${lab}/files/`, to: `${lab}/infra/files/` }]]],
  ['a deleted folder', [[deletePath, { path: `${lab}/files/` }]]],
])('%s', (_, steps) => {
  const workspace = after(...steps);

  it('leaves nothing in a folder that is gone', () => {
    const isLeft = [...packed(workspace).keys()].some((path) => path.startsWith(`${lab}/files/`));
    expect(isLeft).toBe(workspace.model.files.has(`${lab}/files/run.sh`));
  });

  it('is stored, and undone', () => {
    const parts = [
      ...new Map(
        [...changedParts(opened), ...changedParts(workspace, opened)].map((part) => [part[0].join(), part]),
      ).values(),
    ];
    expect(packed(restore({ header: headerFor('lab', workspace, 'tab'), parts }).workspace)).toEqual(
      packed(workspace),
    );
    const { model } = stepBack(record({ model: opened.model, past: [], future: [] }, '', workspace.model));
    expect(packed({ ...opened, model })).toEqual(packed(opened));
  });

  it.runIf(hasTool('git', findProgram('git')))('is in the patch', () => {
    const patched = withEntries(entries, (cwd) => {
      execFileSync('git', ['init', '-q'], { cwd });
      execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd, input: writePatch(workspace).text });
      return readFolder(cwd);
    });
    expect(withoutFolders(patched)).toEqual(withoutFolders(packed(workspace)));
  });
});

it('lists the links and binary files of a deleted folder in Review, which brings them back', () => {
  let workspace = after([deletePath, { path: `${lab}/files/` }]);
  for (const change of changesSinceOpened(workspace).filter(({ file }) => !file.endsWith('.sh')))
    workspace = { ...workspace, model: withCarriedReverted(workspace, change) };
  expect(changesSinceOpened(workspace)).toMatchObject([{ file: `${lab}/files/run.sh` }]);
  expect(pillarAt(openProject(workspace.model), 'ctl01', 'site')).toBe('here');
});

it.each([`${lab}/files/CA é.der`, 'ca.der'])('does not overwrite %s', (path) => {
  expect(refused(project, createFile, { file: path }).message).toMatch(/exists already/);
});

it.each([
  ['a rename', rename, [edge]],
  ['a clone', clone, [lab, edge]],
  ['a deletion', [deletePath, { path: `${lab}/files/` }], []],
])('names what cannot be read by its path after %s', (_, [change, args], folders) => {
  const unreadable = entriesFrom({
    [`${lab}/files/latin.yml`]: file([0xe9]),
    [`${lab}/files/lost.yml`]: link('/srv/lost.yml'),
  });
  const workspace = openEntries(new Map([...entries, ...unreadable]));
  const { model } = changed(openProject(workspace.model), change, args);
  expect(omissionsNow({ ...workspace, model }).map(({ message }) => message.split(' ')[0])).toEqual([
    ...folders.map((folder) => `${folder}/files/latin.yml:1`),
    ...folders.map((folder) => `${folder}/files/lost.yml`),
  ]);
});
