import { expect, it } from 'vitest';
import { changeDomain } from '../../edit/clusters/change-domain';
import { renameCluster } from '../../edit/clusters/rename-cluster';
import { createFile, renamePath, revertRename } from '../../edit/files/file-changes';
import { applyEdits } from '../../reclass/files';
import { openProject } from '../../targets/all-targets';
import { changed, projectOf } from '../../test-support/changing';
import { labModel } from '../../test-support/lab-model';
import { newWorkspace } from '../../transfer/workspace';
import { changesSinceOpened } from './changes-since-opened';

const lab = projectOf(labModel());
const changesIn = ({ model }) => changesSinceOpened({ ...newWorkspace(lab.model.files), model });
const [first, second, third] = ['compute', 'worker', 'minion'].map(
  (name) => `classes/cluster/lab/kubernetes/${name}.yml`,
);

it('shows a file that was renamed twice as one rename, whose revert restores the model', () => {
  const renamed = changed(changed(lab, renamePath, { from: first, to: second }), renamePath, {
    from: second,
    to: third,
  });
  const withNewFile = changed(renamed, createFile, { file: second });
  expect(changesIn(withNewFile).filter(({ file }) => [first, second, third].includes(file))).toMatchObject([
    { file: third, from: first },
    { file: second, before: undefined },
  ]);
  const { file, from, before } = changesIn(renamed).find((change) => change.from);
  expect(changesIn(changed(renamed, revertRename, { file, from, text: before }))).toEqual([]);
});

it('shows node files that followed the domain as renamed', () => {
  const nodeFiles = changesIn(changed(lab, changeDomain, { domain: 'k8s.test' })).filter(({ file }) =>
    file.startsWith('nodes/'),
  );
  expect(nodeFiles.map(({ from }) => from)).toEqual(
    nodeFiles.map(({ file }) => file.replace('k8s.test', 'lab.example')),
  );
});

it.each([0, -1])('takes a renamed cluster back file by file (%i)', (end) => {
  let project = changed(lab, renameCluster, { name: 'edge' });
  for (let left = 30; left > 0 && changesIn(project).length > 0; left--) {
    const { file, from, before = null } = changesIn(project).at(end);
    project = from
      ? changed(project, revertRename, { file, from, text: before })
      : openProject({ ...project.model, files: applyEdits(project.model.files, new Map([[file, before]])) });
  }
  expect(project.model.files).toEqual(lab.model.files);
});
