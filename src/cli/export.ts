import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { foldersAbove } from '../project/paths';
import type { Files } from '../reclass/files';
import { openProject } from '../targets/all-targets';
import { deploymentEdits, deploymentMark, deploymentOf, markedPaths } from '../targets/deployment';
import { attempt } from '../views/attempt';
import { type Command, ModelError, UsageError } from './command';
import { clusterOption, readModel } from './load-model';
import { replaceFiles } from './replace-files';
import { requireEmpty } from './write-model';

/** What the last export wrote into the folder. */
function exportedBefore(folder: string): Set<string> {
  const mark = join(folder, deploymentMark);
  if (existsSync(mark)) return markedPaths(readFileSync(mark, 'utf8'));
  requireEmpty(folder, 'is not empty, and was not written by export');
  return new Set();
}

/** Refuses to write over a file that is not ours, or to reach any file through a link. */
function requireOwn(folder: string, paths: readonly string[], before: ReadonlySet<string>): void {
  const refuse = (path: string): never => {
    throw new UsageError(`${join(folder, path)} was not written by export, and is in the way. Move it.`);
  };
  const statsOf = (path: string): ReturnType<typeof lstatSync> =>
    lstatSync(join(folder, path), { throwIfNoEntry: false });
  for (const path of new Set(paths.flatMap(foldersAbove)))
    if (statsOf(path)?.isDirectory() === false) refuse(path);
  for (const path of paths) {
    const stats = statsOf(path);
    if (stats && !(stats.isFile() && before.has(path))) refuse(path);
  }
}

async function writeDeployment(folder: string, files: Files): Promise<void> {
  const before = exportedBefore(folder);
  const edits = [...deploymentEdits(files, before)].filter(
    ([path, text]) => text !== null || existsSync(join(folder, path)),
  );
  const paths = edits.map(([path]) => path);
  requireOwn(folder, paths, before);
  const replacements = edits.map(([path, text]) => [join(folder, path), text] as const);
  await replaceFiles(replacements, folder);
}

export const exportModel: Command = async (args) => {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: clusterOption });
  const [modelPath, folder, extra] = positionals;
  if (!modelPath || !folder || extra !== undefined)
    throw new UsageError('export takes a model and a folder.');
  const project = openProject((await readModel(modelPath, values.cluster)).model);
  const { value: files, refusal } = attempt(() => deploymentOf(project));
  if (refusal) throw new ModelError(`the model cannot be exported:\n${refusal.message}`);
  if (!files)
    throw new ModelError(
      `this is a ${project.target.label} model, which is deployed as it is and has nothing to export.`,
    );
  await writeDeployment(folder, files);
  process.stdout.write(`Wrote ${folder}. To deploy, run there: ansible-playbook -i inventory.yml site.yml\n`);
  return 0;
};
