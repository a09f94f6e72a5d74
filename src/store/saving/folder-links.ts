import { linkKey, transact } from './database';

/** What leads from a stored model to its folder: the server's token, or the browser's handle. */
export type FolderLink = { readonly name: string } & (
  { readonly token: string } | { readonly handle: FileSystemDirectoryHandle }
);

/** Those that storage would not take. They last only as long as the page. */
const unstored = new Map<string, FolderLink>();

export async function keepLink(id: string, link: FolderLink): Promise<void> {
  unstored.delete(id);
  await transact('readwrite', (transaction) => transaction.objectStore('parts').put(link, linkKey(id))).catch(
    () => unstored.set(id, link),
  );
}

export async function linkOf(id: string): Promise<FolderLink | undefined> {
  const stored = transact(
    'readonly',
    (transaction) => transaction.objectStore('parts').get(linkKey(id)) as Promise<FolderLink | undefined>,
  ).catch(() => undefined);
  return unstored.get(id) ?? stored;
}
