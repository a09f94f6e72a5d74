import type { Preview } from '../../../spec/preview';
import { isSecretKey, passwordInUrl, secretMask } from '../../../yaml/secret-keys';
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

/** The preview's text with dots for its secrets. Every line keeps its number. */
export function maskSecrets({ text = '', secrets }: Pick<Preview, 'text' | 'secrets'>): string {
  return secrets.reduceRight(
    (masked, { start, end }) =>
      masked.slice(0, start) + masked.slice(start, end).replace(/.+/g, secretMask) + masked.slice(end),
    text,
  );
}
