import { isSecretKey, passwordInUrl } from '../../../yaml/secret-keys';
import type { Range } from '../../../yaml/source';
import type { Path } from '../../../yaml/value';

/** The secret parts of the value of a pillar key: all of it, a URL's password, or none. */
export function secretsIn(path: Path, value: string): Range[] {
  if (isSecretKey(path)) return [{ start: 0, end: value.length }];
  if (!value.includes('@')) return [];
  return [...value.matchAll(passwordInUrl)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}
