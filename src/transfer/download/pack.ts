import { isInSharedLayer } from '../../cluster/open/class-names';
import { foldersAbove, ordinaryMode, type Entries, type Entry } from '../entries';
import { realPath } from '../links';
import { modelPathOf, zipPathOf } from '../location';
import type { Workspace } from '../workspace';

/** `site` is for an existing MCP site, which has its own classes/system and classes/service. */
export type ZipKind = 'whole' | 'site';

/** The user's files, laid out as they were opened. Lent and stand-in layers are not among them. */
export function packWorkspace({ model, packaging }: Workspace, kind: ZipKind): Entries {
  const { extras, modes, root, mount } = packaging;
  // A bare cluster folder has no place for a file outside it, and then becomes a whole model.
  const outgrown = [...model.files.keys()].some((file) => !file.startsWith(mount));
  const placeOf = (file: string): string => (outgrown ? root + file : zipPathOf(packaging, file));
  // With the slash, a layer that is itself a link or an empty folder counts too.
  const isWanted = (file: string): boolean => kind === 'whole' || !isInSharedLayer(`${file}/`);

  const kept = new Map<string, Entry>();
  for (const [path, entry] of extras) {
    const file = modelPathOf(packaging, path);
    if (file === undefined) kept.set(path, entry);
    else if (isWanted(file)) kept.set(placeOf(file), entry);
  }

  const encoder = new TextEncoder();
  const entries = new Map(kept);
  for (const [file, text] of model.files) {
    if (!isWanted(file)) continue;
    // As on disk, a file made inside a linked folder lands where the link leads.
    const path = realPath(kept, placeOf(file)) ?? placeOf(file);
    const mode = (file.startsWith(mount) && modes.get(zipPathOf(packaging, file))) || ordinaryMode;
    entries.set(path, { kind: 'file', bytes: encoder.encode(text), mode });
    for (const folder of foldersAbove(path)) if (kept.has(folder)) entries.delete(folder);
  }
  return entries;
}
