import { expect, test } from 'vitest';
import { readFolder } from '../../cli/read-folder';
import { modelOf } from '../../project/model';
import { openProject } from '../../targets/all-targets';
import { createCluster } from '../../targets/create-cluster';
import { deploymentOf } from '../../targets/deployment';
import { entriesFrom, file, link, openEntries } from '../../test-support/entries';
import { withFolder } from '../../test-support/folders';
import { readSource } from '../open/read-source';
import { readZip } from '../zip/read-zip';
import { writeZip } from '../zip/write-zip';
import { packWorkspace } from './pack';
import { withDeployment } from './with-deployment';

const model = createCluster({ target: 'kubeadm', control: 1, compute: 1 });
const deployment = deploymentOf(openProject(modelOf(model)));
const own = { ...Object.fromEntries(model), 'deploy/group_vars/all.yml': 'mine: true\n' };
const deployed = new Map([
  ...withDeployment(entriesFrom(own, 'east/'), 'east/', deployment),
  ['east/deploy/kubeconfig', file('a secret')],
  ['east/deploy/nodes/stale/etc/hosts', file('stale')],
]);
const contents = [...deployed].map(([path, entry]) => [path, entry.bytes]);

test.each([
  ['a zip', () => readZip(writeZip(deployed))],
  ['a folder on disk', () => withFolder(contents, readFolder)],
  [
    'a picked folder',
    () =>
      readSource(
        {
          kind: 'folder',
          name: 'east',
          files: new Map(contents.map(([path, bytes]) => [path, new Blob([bytes])])),
        },
        () => undefined,
      ),
  ],
])('from %s, only the user’s own files in deploy/ are opened and carried', async (_, read) => {
  const workspace = openEntries(await read());
  expect(Object.fromEntries(workspace.model.files)).toEqual(own);
  expect(new Set(packWorkspace(workspace, 'whole').keys())).toEqual(
    new Set(entriesFrom(own, 'east/').keys()),
  );
});

test('a deploy/ that we did not write is the user’s', async () => {
  const entries = entriesFrom({ ...own, 'deploy/site.yml': 'mine' });
  expect(await readZip(writeZip(entries))).toEqual(entries);
  expect(() => withDeployment(entries, '', deployment)).toThrow('The model has its own deploy/site.yml.');
});

test('nothing is written through a link', () => {
  expect(() => withDeployment(entriesFrom({ deploy: link('classes') }), '', deployment)).toThrow(
    'its own deploy.',
  );
});
