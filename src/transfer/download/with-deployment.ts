import { Refusal } from '../../edit/outcome';
import { foldersAbove } from '../../project/paths';
import type { Files } from '../../reclass/files';
import { deploymentFolder, withMark } from '../../targets/deployment';
import { type Entries, textEntry } from '../entries';
import { limits } from '../limits';

/** A download's entries with the deployment folder in the model's `root`. Throws a `Refusal`. */
export function withDeployment(entries: Entries, root: string, files: Files): Entries {
  if (entries.size + files.size >= limits.entries) {
    const count = files.size.toLocaleString('en');
    throw new Refusal(`Its ${count} files are too many for the zip. Write it with cluster-model export.`);
  }
  const all = new Map(entries);
  for (const [file, text] of withMark(files)) {
    const path = root + deploymentFolder + file;
    const isInTheWay = (each: string): boolean => entries.has(each) && entries.get(each)?.kind !== 'folder';
    const taken = entries.has(path) ? path : foldersAbove(path).find(isInTheWay);
    if (taken) throw new Refusal(`The model has its own ${taken.slice(root.length)}. Rename or delete that.`);
    all.set(path, textEntry(text));
  }
  return all;
}
