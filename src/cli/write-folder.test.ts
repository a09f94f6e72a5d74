import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits } from '../reclass/files';
import { markText } from '../targets/deployment';
import { edited, openEntries, tinyModel } from '../test-support/entries';
import { readFolder as readTexts, withFolder, writeFolder as writeTexts } from '../test-support/folders';
import { changesToDeployment, changesToSave, countUnsaved } from '../transfer/folder/changes-to-save';
import { followDisk } from '../transfer/folder/follow-disk';
import { readFolder } from './read-folder';
import { writeFolder } from './write-folder';

const tiny = new Map(Object.entries(tinyModel));
const open = (folder) => openEntries(readFolder(folder));

function followed(workspace, folder) {
  const { workspace: next, taken, conflicts } = followDisk(workspace, open(folder));
  return { workspace: edited(next, Object.fromEntries(taken)), conflicts };
}

it('keeps both sides of any edits, and names each file that has changed on both', async () => {
  const edits = fc.dictionary(
    fc.constantFrom(
      'nodes/cmp01.yml',
      'nodes/new.yml',
      'classes/cluster/lab/kubernetes/compute.yml',
      'a/b.md',
    ),
    fc.constantFrom(null, 'one: 1\n', '\uFEFFtwo: é\r\n'),
  );
  const property = fc.asyncProperty(edits, edits, (ours, theirs) =>
    withFolder(tiny, async (folder) => {
      const start = edited(open(folder), ours);
      for (const [path, text] of Object.entries(theirs))
        if (text === null) fs.rmSync(join(folder, path), { force: true });
        else writeTexts(folder, [[path, text]]);
      const real = (side) =>
        new Map(Object.entries(side).filter(([path, text]) => text !== null || tiny.has(path)));
      const clashes = [...real(theirs)].filter(([path, text]) => real(ours).has(path) && ours[path] !== text);

      const { workspace, conflicts } = followed(start, folder);
      expect(conflicts).toEqual(new Map(clashes));
      expect(followed(workspace, folder).conflicts).toEqual(conflicts);
      if (clashes.length > 0)
        await expect(writeFolder(folder, changesToSave(workspace))).rejects.toThrow('has changed on disk');

      const chosen = { ...workspace, baseline: applyEdits(workspace.baseline, conflicts) };
      await writeFolder(folder, changesToSave(chosen));
      expect(readTexts(folder)).toEqual(applyEdits(applyEdits(tiny, real(theirs)), real(ours)));
      expect(countUnsaved(followed(chosen, folder).workspace)).toBe(0);
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it('moves texts, binary files and links with their modes, and leaves no empty folder', () =>
  withFolder(new Map([...tiny, ['old/run.sh', 'true'], ['old/logo.png', '\0']]), async (folder) => {
    fs.chmodSync(join(folder, 'old/run.sh'), 0o750);
    fs.chmodSync(join(folder, 'old/logo.png'), 0o640);
    fs.symlinkSync('run.sh', join(folder, 'old/link'));
    const moved = edited(open(folder), { 'old/run.sh': null, 'new/run.sh': 'true' });
    const tables = {
      binaries: new Map([['new/logo.png', 'old/logo.png']]),
      links: new Map([['new/link', 'run.sh']]),
    };
    const workspace = { ...moved, model: { ...moved.model, ...tables } };
    // A look at the disk before the save must not undo the moves.
    await writeFolder(folder, changesToSave(followed(workspace, folder).workspace));

    const modeOf = (path) => fs.statSync(join(folder, path)).mode & 0o777;
    expect([modeOf('new/run.sh'), modeOf('new/logo.png')]).toEqual([0o750, 0o640]);
    expect(fs.readlinkSync(join(folder, 'new/link'))).toBe('run.sh');
    expect(fs.existsSync(join(folder, 'old'))).toBe(false);
    expect(changesToSave(followed(workspace, folder).workspace)).toEqual([]);
  }));

it('writes a new file with secrets for its owner alone', () =>
  withFolder(tiny, async (folder) => {
    const workspace = edited(open(folder), {
      'classes/secrets.yml': 'parameters:\n  admin_password: hunter22\n',
    });
    await writeFolder(folder, changesToSave(workspace));
    expect(fs.statSync(join(folder, 'classes/secrets.yml')).mode & 0o777).toBe(0o600);
  }));

it('refuses a file for which a bare cluster folder has no place', () =>
  withFolder(
    new Map([
      ['lab/init.yml', ''],
      ['lab/infra/init.yml', ''],
    ]),
    (folder) => {
      const workspace = edited(open(folder), { 'nodes/a.yml': '' });
      expect(() => changesToSave(workspace)).toThrow('has no place for nodes/a.yml');
    },
  ));

it('renews a deployment folder, and touches none of the user’s files in it', async () => {
  const mark = markText(['site.yml', 'nodes/gone/a']);
  const old = {
    '.cluster-model-export': mark,
    'site.yml': 'old',
    'nodes/gone/a': 'old',
    'README.md': 'mine',
  };
  await withFolder(new Map(Object.entries(old)), async (folder) => {
    const renew = (files) =>
      writeFolder(folder, changesToDeployment('', mark, new Map(Object.entries(files))));
    await expect(renew({ 'README.md': 'new' })).rejects.toThrow('README.md');
    await renew({ 'site.yml': 'new' });
    expect(Object.fromEntries(readTexts(folder))).toEqual({
      '.cluster-model-export': markText(['site.yml']),
      'site.yml': 'new',
      'README.md': 'mine',
    });
  });
});
