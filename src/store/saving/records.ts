import type { Workspace } from '../../transfer/workspace';
import { linkKey, partsOf, transact } from './database';
import {
  changedParts,
  headerFor,
  restoreHeader,
  type StoredHeader,
  type StoredModel,
  type StoredPart,
} from './format';

export function readStored(id: string): Promise<StoredModel | undefined> {
  return transact('readonly', async (transaction) => {
    const parts = transaction.objectStore('parts');
    const [header, keys, values] = await Promise.all([
      transaction.objectStore('models').get(id) as Promise<unknown>,
      parts.getAllKeys(partsOf(id)),
      parts.getAll(partsOf(id)) as Promise<unknown[]>,
    ]);
    if (header === undefined) return undefined;
    return {
      header,
      parts: keys.map((key, index): StoredPart => [(key as unknown[]).slice(1), values[index]]),
    };
  });
}

export function readHeaders(): Promise<Map<string, unknown>> {
  return transact('readonly', async (transaction) => {
    const models = transaction.objectStore('models');
    const [ids, headers] = await Promise.all([models.getAllKeys(), models.getAll()]);
    return new Map(ids.map((id, index) => [id as string, headers[index]]));
  });
}

/** Changes a header, unless `change` gives undefined. Returns whether it did. */
export function updateHeader(
  id: string,
  change: (header: StoredHeader) => StoredHeader | undefined,
): Promise<boolean> {
  return transact('readwrite', async (transaction) => {
    const models = transaction.objectStore('models');
    const changed = change(restoreHeader(await models.get(id)));
    if (changed) await models.put(changed, id);
    return changed !== undefined;
  });
}

export interface Save {
  readonly id: string;
  readonly name: string;
  readonly workspace: Workspace;
  /** What was last written or read. Without it, all is written. */
  readonly stored?: Workspace;
  /** Whether an edit changed the name. Otherwise the stored one stays, as another tab may have changed it. */
  readonly isRenamed?: boolean;
}

/** Writes nothing, and returns false, where the model has passed to another tab or a newer format. */
export function writeModel(
  { id, name, workspace, stored, isRenamed }: Save,
  writer: string,
): Promise<boolean> {
  return transact('readwrite', async (transaction) => {
    const [models, parts] = [transaction.objectStore('models'), transaction.objectStore('parts')];
    const present = (await models.get(id)) as Partial<StoredHeader> | null | undefined;
    const header = headerFor(isRenamed ? name : (present?.name ?? name), workspace, writer);
    if (present !== undefined && (present?.writer !== writer || present.format !== header.format))
      return false;

    // The browser may have cleared its storage since the last save, or the model's folder have changed.
    const base = present && stored?.baseline === workspace.baseline ? stored : undefined;
    if (!base) await parts.delete(partsOf(id));
    const writes = changedParts(workspace, base).map(async ([key, value]) => {
      const fullKey = [id, ...key] as IDBValidKey;
      return value === undefined ? parts.delete(fullKey) : parts.put(value, fullKey);
    });
    await Promise.all(writes);
    await models.put(header, id);
    return true;
  });
}

export function deleteStored(id: string): Promise<unknown> {
  return transact('readwrite', (transaction) =>
    Promise.all([
      transaction.objectStore('models').delete(id),
      transaction.objectStore('parts').delete(partsOf(id)),
      transaction.objectStore('parts').delete(linkKey(id)),
    ]),
  );
}
