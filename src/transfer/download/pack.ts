import { isInSharedLayer } from '../../project/class-names';
import { foldersAbove } from '../../project/paths';
import { holdsSecrets } from '../../yaml/written-secrets';
import { carriedEntries, modeOf } from '../carried';
import { type Entries, type Entry, isLeftOut, textEntry } from '../entries';
import { realPath } from '../links';
import { modelPathOf, type Workspace, zipPathOf } from '../workspace';

/** `site` is for an existing MCP site, which has its own classes/system and classes/service. */
export type ZipKind = 'whole' | 'site';

/** The user's files, laid out as they were opened. Lent and stand-in layers are not among them. */
export function packWorkspace(workspace: Workspace, kind: ZipKind): Entries {
  const { model, baseline, origin, packaging } = workspace;
  const { extras, root, mount } = packaging;
  // A bare cluster folder has no place for a file outside it, and then becomes a whole model.
  const outgrown = [...model.files.keys()].some((file) => !file.startsWith(mount));
  const placeOf = (file: string): string => (outgrown ? root + file : zipPathOf(packaging, file));
  // With the slash, a layer that is itself a link or an empty folder counts too.
  const isWanted = (file: string): boolean => kind === 'whole' || !isInSharedLayer(`${file}/`);

  const kept = new Map<string, Entry>(
    [...extras].filter(([path]) => modelPathOf(packaging, path) === undefined),
  );
  for (const [file, entry] of carriedEntries(workspace)) if (isWanted(file)) kept.set(placeOf(file), entry);
  for (const path of kept.keys()) if (isLeftOut(path)) kept.delete(path);

  const entries = new Map(kept);
  for (const [file, text] of model.files) {
    if (!isWanted(file)) continue;
    // As on disk, a file made inside a linked folder lands where the link leads.
    const path = realPath(kept, placeOf(file)) ?? placeOf(file);
    const isNew = origin === 'new' || !baseline.has(file);
    const mode = modeOf(workspace, file) & (isNew && holdsSecrets(file, text) ? 0o700 : 0o777);
    entries.set(path, textEntry(text, mode));
    for (const folder of foldersAbove(path)) if (kept.has(folder)) entries.delete(folder);
  }
  return entries;
}
