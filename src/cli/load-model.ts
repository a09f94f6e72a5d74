import { join } from 'node:path';
import { newWorkspace, type Workspace } from '../transfer/workspace';
import { readFolder } from './read-folder';

export interface LoadedModel extends Workspace {
  /** Where a file of the model lies on disk. Absent for a zip. */
  readonly diskPathOf?: (file: string) => string;
}

export function loadModel(path: string): LoadedModel {
  const files = new Map<string, string>();
  for (const [file, entry] of readFolder(path)) {
    if (entry.kind === 'file') files.set(file, Buffer.from(entry.bytes).toString());
  }
  return { ...newWorkspace(files), diskPathOf: (file) => join(path, file) };
}
