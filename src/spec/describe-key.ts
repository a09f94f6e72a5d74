import { withoutMarks } from '../reclass/key-marks';
import type { Path } from '../yaml/value';
import { childOf, type Key, type KeyDescription } from './key';

/** The schema at a pillar path. A key may carry the `~` or `=` that it has in a file. */
export function keyAt(keys: Key, path: Path): Key | undefined {
  const names = withoutMarks(path);
  return names.reduce<Key | undefined>((key, name) => key && childOf(key, name), keys);
}

const structure = new Set(['children', 'each', 'byName', 'closed', 'namesDevice', 'ownedBy']);

function withoutChildren(key: Key): KeyDescription {
  const facts = Object.entries(key).filter(([name]) => !structure.has(name));
  return { ...Object.fromEntries(facts), type: key.type, help: key.help };
}

/** What we know of a pillar key, such as `['_param', 'cluster_name']`. */
export function describeKey(keys: Key, path: Path): KeyDescription | undefined {
  const key = path.length > 0 ? keyAt(keys, path) : undefined;
  return key && withoutChildren(key);
}

/** The keys that may stand under a path. Those that have moved or that nothing reads are marked so. */
export function knownChildren(keys: Key, path: Path): { name: string; description: KeyDescription }[] {
  return Object.entries(keyAt(keys, path)?.children ?? {}).map(([name, key]) => ({
    name,
    description: withoutChildren(key),
  }));
}
