import { LRUCache } from 'lru-cache';
import { mostErrors } from './compose-document';
import { construct } from './construct';
import { readFully } from './full-reader';
import { yamlLimits } from './limits';
import { readQuickly } from './quick-reader';
import { reread } from './reread';
import type { SourceNode, YamlDocument, YamlError } from './source';
import { findStrays } from './strays';
import { concealErrors } from './written-secrets';

/** Holds all the files of a cluster of 10,000 nodes, which are asked for in turn, again and again. */
const recent = new LRUCache<string, YamlDocument>({
  maxSize: 16_000_000,
  sizeCalculation: ({ text }) => text.length + 100,
});

/**
 * Reads a text as PyYAML does, with positions. It never throws, and recent texts are not read again.
 * `earlier` is the same file before an edit, which may spare reading most of it.
 */
export function parseYaml(text: string, earlier?: YamlDocument): YamlDocument {
  let parsed = recent.get(text);
  if (!parsed) recent.set(text, (parsed = (earlier && reread(earlier, text)) ?? readWithinLimits(text)));
  return parsed;
}

/** The document of a text that was read recently. */
export function recentYaml(text: string): YamlDocument | undefined {
  return recent.peek(text);
}

function readWithinLimits(text: string): YamlDocument {
  try {
    return read(text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `The file is too large to read: ${error.message}. Split it into several classes.`;
    const errors = byCause(text, undefined, [{ code: 'limit', message, start: 0, end: 0 }]);
    return {
      text,
      value: null,
      root: undefined,
      errors,
      duplicates: [],
      slowTokens: Math.min(text.length, yamlLimits.fullReaderTokens),
    };
  }
}

function read(text: string): YamlDocument {
  const quick = readQuickly(text);
  const {
    root,
    errors: syntax,
    slowTokens,
  } = quick ? { root: quick.root, errors: [], slowTokens: 0 } : readFully(text);
  const { value, errors, duplicates } = construct(root);
  const skeleton = quick && errors.length + duplicates.length === 0 ? text : undefined;
  return {
    text,
    value,
    root,
    errors: byCause(text, root, concealErrors(text, firstOfEachLine(text, [...syntax, ...errors]))),
    duplicates,
    slowTokens,
    skeleton,
  };
}

/** A conflict marker or a no-break space, where that is what the parser stumbled over. */
function byCause(text: string, root: SourceNode | undefined, errors: YamlError[]): YamlError[] {
  if (!errors[0]) return errors;
  // A line that is wrongly indented is reported at the value before it.
  const { end } = errors[0];
  const reach = end + (/^.*\s*.*/.exec(text.slice(end))?.[0].length ?? 0);
  const strays = findStrays(text, root).filter(
    ({ code, start, upsetsSyntax }) => code === 'conflict-marker' || (upsetsSyntax && start < reach),
  );
  return strays.length > 0 ? strays.slice(0, mostErrors) : errors;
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
