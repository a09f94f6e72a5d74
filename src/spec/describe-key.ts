import { withoutMarks } from '../reclass/key-marks';
import type { Path } from '../yaml/value';
import { childOf, type Key } from './key';

/** The schema at a pillar path. A key may carry the `~` or `=` that it has in a file. */
export function keyAt(keys: Key, path: Path): Key | undefined {
  const names = withoutMarks(path);
  return names.reduce<Key | undefined>((key, name) => key && childOf(key, name), keys);
}
