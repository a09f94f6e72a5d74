import type { SourceLine } from '../findings/rule';
import { quotedText, shown } from '../findings/wording';
import { keyAt } from '../spec/describe-key';
import type { Key } from '../spec/key';
import { pythonStr } from '../yaml/python';
import { isSecretKey, secretMask } from '../yaml/secret-keys';
import type { Path, Value } from '../yaml/value';
import { isSecretValue, onlyReference, writtenSecrets } from '../yaml/written-secrets';

const isWord = /[\w:-]/;

/** Replaces a text where it stands alone, and not as a part of a key's name. */
function masked(message: string, secret: string): string {
  return message.replaceAll(secret, (found, at: number) =>
    isWord.test(message.charAt(at - 1)) || isWord.test(message.charAt(at + found.length))
      ? found
      : secretMask,
  );
}

interface Subject {
  readonly value: Value;
  /** The key at fault, and then those that its value came through. */
  readonly paths: readonly Path[];
  readonly site: SourceLine;
  /** Of the site's file. */
  readonly text: string;
}

/** A rule's words, with whatever they quote of a secret masked. Rules need not know what is one. */
export function hideSecrets(known: Key, words: string, { value, paths, site, text }: Subject): string {
  // After a comma or a dash, YAML takes the rest of a secret for a key.
  const key = String(paths[0]?.at(-1));
  const isPart = writtenSecrets(text).some(({ line, typed }) => line === site.line && typed.includes(key));
  const told =
    isPart && !keyAt(known, paths[0] ?? []) ? words.replaceAll(`:${key}`, `:${secretMask}`) : words;

  const references = pythonStr(site.raw ?? null).match(/(?<=\$\{)[^${}]+/g) ?? [];
  const keys = [...paths, ...references.map((reference) => reference.split(':'))];
  if (value === null || !(keys.some(isSecretKey) || isSecretValue([], value))) return told;
  const secret = pythonStr(value);
  if (secret === '' || onlyReference.test(secret)) return told;
  return [quotedText(secret), JSON.stringify(secret), shown(value), secret].reduce(masked, told);
}
