import { type Entries, type Entry, InputError, isLeftOut, ordinaryMode } from '../entries';
import { ExportedFolders } from '../exported-folders';
import { Budget, checkZipSize } from '../limits';
import { markRepositories } from '../repository';
import { readZip } from '../zip/read-zip';

/** What the user picked, dropped or served. Browsers show no links, permissions or empty folders in a folder. */
export type PickedFiles =
  | { readonly kind: 'zip'; readonly name: string; readonly zip: Blob }
  | { readonly kind: 'folder'; readonly name: string; readonly files: ReadonlyMap<string, Blob> }
  | { readonly kind: 'entries'; readonly name: string; readonly entries: Entries };

export type OnProgress = (progress: { done: number; total: number }) => void;

const filesAtOnce = 100;

async function bytesOf(path: string, blob: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError(
      `The browser could not read ${path}. It may be a broken link, or not yours to read.`,
    );
  }
}

export async function readSource(source: PickedFiles, onProgress: OnProgress): Promise<Entries> {
  if (source.kind === 'entries') return source.entries;
  if (source.kind === 'zip') {
    checkZipSize(source.zip.size);
    return readZip(await bytesOf(source.name, source.zip), source.name);
  }
  const exported = new ExportedFolders(source.files.keys());
  const files = [...source.files].filter(([path]) => !isLeftOut(path) && !exported.leavesOut(path));
  const budget = new Budget();
  for (const [path, blob] of files) budget.spend(path, blob.size);
  const entries = new Map<string, Entry>();
  for (let done = 0; done < files.length; done += filesAtOnce) {
    onProgress({ done, total: files.length });
    const reads = files.slice(done, done + filesAtOnce).map(async ([path, blob]) => {
      entries.set(path, { kind: 'file', bytes: await bytesOf(path, blob), mode: ordinaryMode });
    });
    await Promise.all(reads);
  }
  return markRepositories(entries, source.files.keys());
}
