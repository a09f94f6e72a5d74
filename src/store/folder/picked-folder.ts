import { foldersAbove } from '../../project/paths';
import { type Entry, isLeftOut, ordinaryMode } from '../../transfer/entries';
import { isDue } from '../../transfer/folder/folder-change';
import { Budget } from '../../transfer/limits';
import type { Folder } from './folder';

// TypeScript lacks the parts of the File System Access API that only Chromium has.
declare global {
  var showDirectoryPicker: (() => Promise<FileSystemDirectoryHandle>) | undefined;
  interface FileSystemDirectoryHandle {
    queryPermission(): Promise<PermissionState>;
    requestPermission(wanted: { mode: 'read' | 'readwrite' }): Promise<PermissionState>;
  }
}

async function listFiles(top: FileSystemDirectoryHandle): Promise<Map<string, File>> {
  if ((await top.queryPermission()) !== 'granted')
    throw new Error(`The browser needs your permission to read ${top.name} again.`);
  const files = new Map<string, File>();
  const budget = new Budget();
  async function visit(
    path: string,
    handle: FileSystemDirectoryHandle | FileSystemFileHandle,
  ): Promise<void> {
    // Its name alone tells where a repository begins.
    if (isLeftOut(path)) return void files.set(path, new File([], '', { lastModified: 0 }));
    budget.spend(path, 0);
    if (handle.kind === 'file') return void files.set(path, await handle.getFile());
    const children = [];
    for await (const child of handle.values()) children.push(child);
    await Promise.all(children.map((child) => visit((path && `${path}/`) + child.name, child)));
  }
  await visit('', top);
  return files;
}

/** A folder that the user has picked in the browser, which writes each file beside its place first. */
export function pickedFolder(top: FileSystemDirectoryHandle): Folder {
  async function parentOf(path: string, create = false): Promise<[FileSystemDirectoryHandle, string]> {
    const parts = path.split('/');
    const name = parts.pop() ?? '';
    let folder = top;
    for (const part of parts) folder = await folder.getDirectoryHandle(part, { create });
    return [folder, name];
  }

  async function entry(path: string): Promise<Entry | undefined> {
    try {
      const [folder, name] = await parentOf(path);
      const file = await (await folder.getFileHandle(name)).getFile();
      return { kind: 'file', bytes: new Uint8Array(await file.arrayBuffer()), mode: ordinaryMode };
    } catch (error) {
      if ((error as Error).name === 'NotFoundError') return undefined;
      throw error;
    }
  }

  async function put(path: string, bytes: Uint8Array): Promise<void> {
    const [folder, name] = await parentOf(path, true);
    const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
    await stream.write(new Uint8Array(bytes));
    await stream.close();
  }

  async function remove(path: string): Promise<void> {
    const [folder, name] = await parentOf(path);
    await folder.removeEntry(name);
  }

  return {
    setsModes: false,
    entry,
    async allow(mode) {
      if ((await top.requestPermission({ mode })) !== 'granted')
        throw new Error(`The browser was not allowed to ${mode === 'read' ? 'read' : 'change'} ${top.name}.`);
    },
    stamp: async () =>
      [...(await listFiles(top))]
        .map(([path, file]) => [path, file.size, file.lastModified].join())
        .sort()
        .join('\n'),
    read: async () => ({ kind: 'folder', name: top.name, files: await listFiles(top) }),
    async write(changes) {
      const due = [];
      for (const change of changes) if (isDue(change, await entry(change.path))) due.push(change);
      for (const { path, after } of due) if (after?.kind === 'file') await put(path, after.bytes);
      const deleted = due.flatMap(({ path, after }) => (after ? [] : path));
      for (const path of deleted) await remove(path);
      // The browser refuses to remove a folder that still holds something.
      for (const path of [...new Set(deleted.flatMap(foldersAbove))].sort().reverse())
        await remove(path).catch(() => undefined);
    },
  };
}
