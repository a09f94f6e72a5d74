import { mostErrors } from './compose-document';
import { construct } from './construct';
import { readFully } from './full-reader';
import { readQuickly } from './quick-reader';
import { reread } from './reread';
import type { YamlDocument, YamlError } from './source';

const cacheCharacters = 6_000_000;
const fewestCached = 8;

// Two generations: what is used again moves to the young one, and the old one is dropped when that fills.
let young = new Map<string, YamlDocument>();
let old = new Map<string, YamlDocument>();
let youngCharacters = 0;

/**
 * Reads a text as PyYAML does, with positions. It never throws, and recent texts are not read again.
 * `earlier` is the same file before an edit, which may spare reading most of it.
 */
export function parseYaml(text: string, earlier?: YamlDocument): YamlDocument {
  const recent = young.get(text);
  if (recent) return recent;
  const parsed = old.get(text) ?? (earlier && reread(earlier, text)) ?? readWithinLimits(text);
  if (youngCharacters > cacheCharacters / 2 && young.size >= fewestCached / 2) {
    [old, young, youngCharacters] = [young, new Map(), 0];
  }
  young.set(text, parsed);
  youngCharacters += text.length + 100;
  return parsed;
}

/** The document of a text that was read recently. */
export function recentYaml(text: string): YamlDocument | undefined {
  return young.get(text) ?? old.get(text);
}

function readWithinLimits(text: string): YamlDocument {
  try {
    return read(text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `The file is too large to read: ${error.message}. Split it into several classes.`;
    return {
      text,
      value: null,
      root: undefined,
      errors: [{ code: 'limit', message, start: 0, end: 0 }],
      duplicates: [],
    };
  }
}

function read(text: string): YamlDocument {
  const quick = readQuickly(text);
  const { root, errors: syntax } = quick ? { root: quick.root, errors: [] } : readFully(text);
  const { value, errors, duplicates } = construct(root);
  const skeleton = quick && errors.length + duplicates.length === 0 ? text : undefined;
  return { text, value, root, errors: firstOfEachLine(text, [...syntax, ...errors]), duplicates, skeleton };
}

function firstOfEachLine(text: string, errors: readonly YamlError[]): YamlError[] {
  const kept: YamlError[] = [];
  let lineEnd = -1;
  for (const error of errors.toSorted((a, b) => a.start - b.start)) {
    // Wrong indentation after a mistake, and anything after a tab, nearly always follows from it.
    if (error.start <= lineEnd || (kept.length > 0 && error.code === 'bad-indent')) continue;
    if (kept.push(error) === mostErrors || error.code === 'tab-as-indent') break;
    lineEnd = text.includes('\n', error.start) ? text.indexOf('\n', error.start) : text.length;
  }
  return kept;
}
