import { openDB, type IDBPDatabase, type IDBPTransaction } from 'idb';

/** `models` holds a small header for each model, by id. `parts` holds its content, by [id, …]. */
const storeNames = ['models', 'parts'] as const;

export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<unknown, typeof storeNames, Mode>;

let connection: Promise<IDBPDatabase> | undefined;

async function connect(): Promise<IDBPDatabase> {
  // No version is asked for, so that a database which a later release has upgraded still opens.
  const database = await openDB('cluster-model-editor', undefined, {
    upgrade: (created) => storeNames.forEach((name) => created.createObjectStore(name)),
    blocking() {
      database.close();
      connection = undefined;
    },
    terminated: () => (connection = undefined),
  });
  return database;
}

/** Resolves only once the work is on disk. If any of it fails, none of it is kept. */
export async function transact<Mode extends 'readonly' | 'readwrite', Result>(
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  let transaction: Transaction<Mode>;
  try {
    transaction = (await (connection ??= connect())).transaction(storeNames, mode, { durability: 'strict' });
  } catch (error) {
    connection = undefined;
    throw error;
  }
  const [result, commit] = await Promise.allSettled([
    work(transaction).catch((error: unknown) => {
      if (!transaction.error) transaction.abort();
      throw error;
    }),
    transaction.done,
  ]);
  if (result.status === 'rejected') throw transaction.error ?? result.reason;
  if (commit.status === 'rejected') throw transaction.error ?? commit.reason;
  return result.value;
}

export function partsOf(id: string): IDBKeyRange {
  // Arrays sort after every other kind of key.
  return IDBKeyRange.bound([id], [id, []]);
}

/** Apart from the model's own parts, so that it outlasts their being written anew. */
export function linkKey(id: string): IDBValidKey {
  return ['folder', id];
}
