import data from './upstream-data.json';

export type TableName = keyof typeof data;

/** A row's value from each minor version on. Null is where the name went. */
type Changes = Readonly<Record<number, string | null>>;

interface Table {
  /** The minor versions that were read. For any other, the one before stands in. */
  readonly exact: readonly number[];
  readonly rows: Readonly<Record<string, Changes>>;
}

const tables: Readonly<Record<TableName, Table>> = data;
const oldest = Math.min(...tables.gates.exact);
export const newestMinor = Math.max(...tables.gates.exact);
const cache = new Map<string, ReadonlyMap<string, string>>();

/** The rows that Kubernetes 1.`minor` has. Without a version, the newest form of every row. */
export function rowsAt(table: TableName, minor?: number): ReadonlyMap<string, string> {
  const key = `${table} ${minor ?? 'any'}`;
  const known = cache.get(key);
  if (known) return known;
  const rows = new Map<string, string>();
  for (const [name, changes] of Object.entries(tables[table].rows)) {
    const value = Object.entries(changes).findLast(([since, each]) =>
      minor === undefined ? each !== null : Number(since) <= Math.max(minor, oldest),
    )?.[1];
    if (value) rows.set(name, value);
  }
  cache.set(key, rows);
  return rows;
}

export function isExact(table: TableName, minor: number): boolean {
  return tables[table].exact.includes(minor);
}

export interface Lifetime {
  /** The minor version that brought the name, unless the oldest has it. */
  readonly added: number | undefined;
  readonly removed: number | undefined;
}

export function lifetimeOf(table: TableName, name: string): Lifetime {
  const { rows } = tables[table];
  const changes = Object.hasOwn(rows, name) ? (rows[name] ?? {}) : {};
  const minors = Object.keys(changes).map(Number);
  return {
    added: minors[0] === oldest ? undefined : minors[0],
    removed: minors.find((minor) => changes[minor] === null),
  };
}
