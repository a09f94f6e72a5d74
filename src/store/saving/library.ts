import type { Workspace } from '../../transfer/workspace';
import { messageOf } from '../message-of';
import { headerFor, restore, restoreHeader, type StoredHeader } from './format';
import { deleteStored, readHeaders, readStored, type Save, updateHeader, writeModel } from './records';
import {
  checkPersistence,
  describeStorageFailure,
  forgetUnsaved,
  keepUnsaved,
  useUnsaved,
} from './save-state';
import { isEditedBy, newId, tellOtherTabs, thisTab } from './tabs';

export type Listing = { readonly id: string; readonly name: string } & (
  | { readonly state: 'saved' | 'unsaved'; readonly header: StoredHeader }
  | { readonly state: 'unreadable'; readonly reason: string }
);

export interface Library {
  /** The latest first. */
  readonly models: Listing[];
  readonly storageFailure?: string;
}

function listingOf(id: string, stored: unknown): Listing {
  try {
    const header = restoreHeader(stored);
    return { id, name: header.name, state: 'saved', header };
  } catch (error) {
    const name = (stored as Partial<StoredHeader> | null)?.name;
    return { id, name: typeof name === 'string' ? name : id, state: 'unreadable', reason: messageOf(error) };
  }
}

export async function listModels(): Promise<Library> {
  const models = new Map<string, Listing>();
  let storageFailure: string | undefined;
  try {
    for (const [id, header] of await readHeaders()) models.set(id, listingOf(id, header));
  } catch (error) {
    storageFailure = describeStorageFailure(error);
  }
  for (const { id, name, workspace } of useUnsaved.getState().values()) {
    models.set(id, { id, name, state: 'unsaved', header: headerFor(name, workspace, thisTab) });
  }
  const timeOf = (listing: Listing): number => (listing.state === 'unreadable' ? 0 : listing.header.savedAt);
  return { models: [...models.values()].sort((a, b) => timeOf(b) - timeOf(a)), storageFailure };
}

/** Keeps a model and returns its id. Where storage fails, the model stays in the page. */
export async function addModel(name: string, workspace: Workspace, id = newId()): Promise<string> {
  const save = { id, name, workspace };
  void checkPersistence('persist');
  await writeModel(save, thisTab).catch(() => keepUnsaved(save));
  tellOtherTabs('changed', save.id);
  return save.id;
}

async function readModel(id: string): Promise<Save> {
  const stored = await readStored(id);
  if (!stored) throw new Error('The model has been deleted.');
  const { header, workspace } = restore(stored);
  return { id, name: header.name, workspace };
}

export async function duplicateModel(id: string): Promise<string> {
  const { name, workspace } = useUnsaved.getState().get(id) ?? (await readModel(id));
  return addModel(`${name} copy`, workspace);
}

/** Renames the entry in the list, and so the zip. The cluster keeps its name. */
export async function renameModel(id: string, name: string): Promise<void> {
  const unsaved = useUnsaved.getState().get(id);
  if (unsaved) keepUnsaved({ ...unsaved, name });
  if (!unsaved || unsaved.stored) await updateHeader(id, (header) => ({ ...header, name }));
  tellOtherTabs('changed', id);
}

export async function deleteModel(id: string): Promise<void> {
  const unsaved = useUnsaved.getState().get(id);
  if (!unsaved || unsaved.stored) {
    const listing = listingOf(id, (await readHeaders()).get(id));
    if (listing.state === 'saved' && (await isEditedBy(listing.header.writer, id))) {
      throw new Error(`${listing.name} is open in another tab. Close it there first.`);
    }
    await deleteStored(id);
  }
  forgetUnsaved(id);
  tellOtherTabs('changed', id);
}

/** Tags what JSON lacks. A later format may use more of it than format 1 does. */
function tagged(_key: string, value: unknown): unknown {
  if (value instanceof Map) return { $map: [...value] };
  if (value instanceof Set) return { $set: [...value] };
  if (value instanceof ArrayBuffer) return { $bytes: [...new Uint8Array(value)] };
  if (typeof value === 'bigint') return { $bigint: String(value) };
  if (!ArrayBuffer.isView(value)) return value;
  return { $bytes: [...new Uint8Array(value.buffer, value.byteOffset, value.byteLength)] };
}

/** A stored model as it is, unchecked and unchanged, for when it cannot be restored. */
export async function storedAsJson(id: string): Promise<string> {
  const stored = await readStored(id);
  if (!stored) throw new Error('The model has been deleted.');
  return JSON.stringify(stored, tagged);
}
