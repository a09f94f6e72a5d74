import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type Entries } from '../transfer/entries';
import { checkZipSize } from '../transfer/limits';
import { zipPathOf } from '../transfer/location';
import { openWorkspace, requireModels } from '../transfer/open/open-workspace';
import type { Location, Workspace } from '../transfer/workspace';
import { readZip } from '../transfer/zip/read-zip';
import { ModelError, UsageError } from './command';
import { readFolder } from './read-folder';

export interface LoadedModel extends Workspace {
  /** Where a file of the model lies on disk. Absent for a zip. */
  readonly diskPathOf?: (file: string) => string;
}

function openOnlyModel(entries: Entries): Workspace {
  const [location, ...others] = requireModels(entries);
  if (others.length > 0) {
    const roots = [location, ...others].map(({ root }) => root).join(', ');
    throw new InputError(`There are several models here: ${roots}. Name the folder of one.`);
  }
  const workspace = openWorkspace(entries, location);
  // A class that cannot be read fails the nodes that need it. A node would just go missing.
  for (const { file, message } of workspace.packaging.omissions) {
    if (!file.startsWith('classes')) throw new InputError(message);
    process.stderr.write(`cluster-model: warning: ${message}\n`);
  }
  return workspace;
}

function diskPath(folder: string, location: Location, file: string): string {
  if (file.startsWith(location.mount)) return join(folder, zipPathOf(location, file));
  throw new ModelError(
    `${folder} holds only ${location.mount}, so it has no place for ${file}. Name the whole model.`,
  );
}

/** Opens a folder or a zip by the rules and limits of the app. */
export function loadModel(path: string): LoadedModel {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`there is no folder or zip at ${path}.`);
  try {
    if (stats.isDirectory()) {
      const workspace = openOnlyModel(readFolder(path));
      return { ...workspace, diskPathOf: (file) => diskPath(path, workspace.packaging, file) };
    }
    if (!stats.isFile()) throw new InputError('This is neither a folder nor a file.');
    checkZipSize(stats.size);
    return openOnlyModel(readZip(readFileSync(path)));
  } catch (error) {
    throw error instanceof InputError ? new ModelError(`${path}: ${error.message}`) : error;
  }
}
