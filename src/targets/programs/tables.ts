import data from './upstream-data.json';

export type TableName = keyof typeof data;

/** A row's value from each version on. Null is where the name went. */
type Changes = Readonly<Record<number, string | null>>;

/** A version is Kubernetes' minor one, such as 34, or 2010 for Docker 20.10. */
interface Table {
  /** For any other version, the one before stands in. */
  readonly read: readonly number[];
  /** Those whose names are known for certain. */
  readonly exact: readonly number[];
  readonly rows: Readonly<Record<string, Changes>>;
}

const tables: Readonly<Record<TableName, Table>> = data;

/** The oldest version that a kubeadm model may have. */
export const oldestMinor = Math.min(...tables.kubeletFields.read);
export const newestMinor = Math.max(...tables.kubeletFields.read);
const cache = new Map<string, ReadonlyMap<string, string>>();

export const versionsOf = (table: TableName): readonly number[] => tables[table].read;

export function versionName(table: TableName, version: number): string {
  if (table !== 'dockerd') return `1.${version}`;
  const [major, minor] = [Math.floor(version / 100), version % 100];
  return major >= 23 ? String(major) : `${major}.${String(minor).padStart(2, '0')}`;
}

function valueAt(changes: Changes, version: number): string | null | undefined {
  let value;
  for (const since in changes) if (Number(since) <= version) value = changes[since];
  return value;
}

/** The rows that a version has. Without one, the newest form of every row that a kubeadm model may use. */
export function rowsAt(table: TableName, version?: number): ReadonlyMap<string, string> {
  const key = `${table} ${version ?? 'any'}`;
  const known = cache.get(key);
  if (known) return known;
  const { read, rows: all } = tables[table];
  const versions =
    version === undefined ? read.filter((each) => each >= oldestMinor) : [Math.max(version, read[0] ?? 0)];
  const rows = new Map<string, string>();
  for (const name in all)
    for (const each of versions) {
      const value = valueAt(all[name] ?? {}, each);
      if (value) rows.set(name, value);
    }
  cache.set(key, rows);
  return rows;
}

export function isExact(table: TableName, version: number): boolean {
  return tables[table].exact.includes(version);
}

export interface Lifetime {
  /** The first version that was read and has the name, unless the oldest has it. */
  readonly added: number | undefined;
  readonly removed: number | undefined;
}

export function lifetimeOf(table: TableName, name: string): Lifetime {
  const { read, rows } = tables[table];
  const changes = Object.hasOwn(rows, name) ? (rows[name] ?? {}) : {};
  const versions = Object.keys(changes).map(Number);
  return {
    added: versions[0] === read[0] ? undefined : versions[0],
    removed: versions.find((version) => changes[version] === null),
  };
}
