import { withoutMarks } from '../reclass/key-marks';
import { describeParameter } from '../targets/salt/keys/parameter-keys';
import { pillarKeys } from '../targets/salt/keys/pillar-keys';
import type { Path } from '../yaml/value';
import { childOf, type Key, type KeyDescription } from './key';

/** The schema at a pillar path. A key may carry the `~` or `=` that it has in a file. */
export function keyAt(path: Path): Key | undefined {
  const names = withoutMarks(path);
  if (names.length === 2 && names[0] === '_param') return describeParameter(String(names[1]));
  return names.reduce<Key | undefined>((key, name) => key && childOf(key, name), pillarKeys);
}

const structure = new Set(['children', 'each', 'closed']);

function withoutChildren(key: Key): KeyDescription {
  const facts = Object.entries(key).filter(([name]) => !structure.has(name));
  return { ...Object.fromEntries(facts), type: key.type, help: key.help };
}

/** What we know of a pillar key, such as `['kubernetes', 'pool', 'verbosity']` or `['_param', 'cluster_name']`. */
export function describeKey(path: Path): KeyDescription | undefined {
  const key = path.length > 0 ? keyAt(path) : undefined;
  return key && withoutChildren(key);
}

/** The keys that may stand under a path. Those that have moved or that nothing reads are marked so. */
export function knownChildren(path: Path): { name: string; description: KeyDescription }[] {
  return Object.entries(keyAt(path)?.children ?? {}).map(([name, key]) => ({
    name,
    description: withoutChildren(key),
  }));
}
