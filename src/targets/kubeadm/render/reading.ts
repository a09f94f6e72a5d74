import { LRUCache } from 'lru-cache';
import { byIdentity } from '../../../spec/by-identity';
import { keyAt } from '../../../spec/describe-key';
import { type Format, formats } from '../../../spec/formats';
import { PillarKey } from '../../../spec/pillar-key';
import type { PreviewError } from '../../../spec/preview';
import { pythonRepr } from '../../../yaml/python';
import { dig, isList, isMapping, type Path, type Value } from '../../../yaml/value';
import { kubeadmPillarKeys } from '../keys/pillar-keys';

/** Every node's files ask for the same few keys. */
const rows = new LRUCache<string, { path: Path; fallback: Value | undefined }>({
  max: 1000,
  memoMethod(name) {
    const path = name.split(':');
    return { path, fallback: keyAt(kubeadmPillarKeys, path)?.default };
  },
});

/** It tells apart the types of values and the order of keys, which both reach a file. */
const spelling = byIdentity(pythonRepr);

/** A pillar while one file is made from it. Whatever keeps that file from being made is in `errors`. */
export class Reading {
  readonly errors: PreviewError[] = [];
  readonly #pillar: Value;
  readonly #read: [path: Path, value: Value][] = [];

  constructor(pillar: Value) {
    this.#pillar = pillar;
  }

  get pillar(): Value {
    this.#read.push([[], this.#pillar]);
    return this.#pillar;
  }

  /** Whether another pillar has the same values wherever this one has been read. */
  holdsFor(other: Value): boolean {
    return this.#read.every(([path, value]) => {
      const theirs = dig(other, ...path) ?? null;
      // Each rack merges the classes anew, into values that are alike but not the very same.
      return theirs === value || (path.length > 0 && spelling(theirs) === spelling(value));
    });
  }

  /** A key such as `kubeadm:endpoint:port`, or its row's default. A later class unsets a key with null. */
  key(name: string): PillarKey {
    const { path, fallback } = rows.memo(name);
    const value = dig(this.#pillar, ...path) ?? undefined;
    this.#read.push([path, value ?? null]);
    const usual = value === undefined ? fallback : undefined;
    return new PillarKey(value ?? usual, path, this.errors, usual !== undefined, 'the file');
  }

  is(name: string, value: Value): boolean {
    return this.key(name).value === value;
  }
}

export function isGiven({ value }: PillarKey): boolean {
  return value !== undefined && value !== null;
}

/** The entries of a mapping that may be absent, but for those that are unset. */
export function entriesIn(key: PillarKey): [string, PillarKey][] {
  return isGiven(key) ? key.entries().filter(([, each]) => isGiven(each)) : [];
}

/** The items of a list that may be absent. */
export function itemsIn(key: PillarKey): PillarKey[] {
  if (isList(key.value)) return key.items();
  if (isGiven(key)) key.expected('a list');
  return [];
}

/** A value for a file that has no way to quote it, so it must not hold what has a meaning there. */
export function wordOf(key: PillarKey, allowed = /^[\w.:/-]+$/): string {
  const text = key.text();
  if (isList(key.value) || isMapping(key.value)) key.expected('a single value');
  else if (key.value !== undefined && !allowed.test(text))
    key.fail('holds a character that this file cannot');
  return text;
}

/** A key that may be unset. Any other value that does not match is reported as not being `what`. */
export function matching(key: PillarKey, pattern: RegExp, what: string): PillarKey {
  if (isGiven(key) && !pattern.test(key.text())) key.fail(`is not ${what}`);
  return key;
}

/** Reports a text that lacks a format. `problem` follows the key's name, and the format's advice follows that. */
export function requireFormat(key: PillarKey, text: string, format: Format, problem: string): void {
  const advice = formats[format](text);
  if (advice) key.fail(`${problem}. ${advice.replace(/\.$/, '')}`);
}

export function requireName(entry: PillarKey, format: Format): void {
  requireFormat(entry, String(entry.path.at(-1)), format, 'has a name that cannot be used');
}

/** A key that is set, as text. A value without its row's format is reported, since files take it as it is. */
export function wellFormed(key: PillarKey): PillarKey | undefined {
  if (!isGiven(key) || key.value === '') return undefined;
  const row = keyAt(
    kubeadmPillarKeys,
    key.path.slice(0, typeof key.path.at(-1) === 'number' ? -1 : undefined),
  );
  const text = asText(key).text().trim();
  requireFormat(key, text, row?.format ?? 'word', 'is not valid');
  return key.withValue(text);
}

/** An entry's name, on the same terms. */
export function entryName(key: PillarKey, allowed?: RegExp): string {
  return wordOf(key.withValue(key.path.at(-1) ?? ''), allowed);
}

/** Any text of one line. */
export const oneLine = /^\P{Cc}*$/u;

/** A key that must be set, as text. */
export function asText(key: PillarKey): PillarKey {
  return key.withValue(wordOf(key, /^/));
}
