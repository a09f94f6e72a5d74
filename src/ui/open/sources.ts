import { InputError, isLeftOut } from '../../transfer/entries';
import { Budget } from '../../transfer/limits';
import type { PickedFiles } from '../../transfer/open/read-source';

function zipSource(zip: File): PickedFiles {
  return { kind: 'zip', name: zip.name, zip };
}

export function pickedSource(picked: File[]): PickedFiles {
  const [first] = picked;
  if (!first) throw new InputError('The folder is empty.');
  if (!first.webkitRelativePath) return zipSource(first);
  const files = new Map(picked.map((file) => [file.webkitRelativePath, file]));
  return { kind: 'folder', name: first.webkitRelativePath.split('/')[0] ?? '', files };
}

async function* childrenOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    yield* batch;
  }
}

async function listFiles(tops: FileSystemEntry[]): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  const budget = new Budget();
  async function visit(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1);
    // Its name alone tells where a repository begins.
    if (isLeftOut(path)) return void files.set(path, new Blob());
    budget.spend(path, 0);
    if (entry.isDirectory) {
      for await (const child of childrenOf(entry as FileSystemDirectoryEntry)) await visit(child);
    } else {
      files.set(
        path,
        await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      );
    }
  }
  for (const top of tops) await visit(top);
  return files;
}

/** Must be called during the drop event, after which the browser empties the list. */
export async function droppedSource({ items, files }: DataTransfer): Promise<PickedFiles> {
  const tops = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = tops.find((top) => top.isDirectory);
  if (folder)
    return { kind: 'folder', name: tops.length === 1 ? folder.name : 'model', files: await listFiles(tops) };
  const [file, ...others] = files;
  if (!file || others.length > 0) throw new InputError('Drop one zip, or the folder that holds the files.');
  return zipSource(file);
}
