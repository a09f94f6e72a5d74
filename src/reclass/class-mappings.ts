import type { TreeSite } from './problem';
import { globRegExp, PatternError, pythonRegExp } from './python-regexp';

/** One entry of `class_mappings` in `reclass-config.yml`. */
export interface ClassMapping {
  readonly site: TreeSite;
  /** The classes that it gives to a node of this name. */
  readonly classesFor: (name: string) => readonly string[];
}

const groupReference = /\\(?:(\d\d?)|g<(\w+)>)/g;

export function readClassMapping(text: string, site: TreeSite): ClassMapping {
  const isRegExp = text.startsWith('/');
  const [key, ...classes] = shellWords(text, isRegExp ? '"/' : '"');
  if (!key && !isRegExp) throw new PatternError('it is empty');
  if (!isRegExp && !key?.startsWith('/')) {
    const glob = globRegExp(key ?? '');
    return { site, classesFor: (name) => (glob.test(name) ? classes : []) };
  }

  const pattern = pythonRegExp((isRegExp ? key : key?.slice(1, -1)) ?? '', 'anywhere');
  const groups = groupsOf(new RegExp(`${pattern.source}|`).exec(''));
  for (const [whole, index, name] of classes.join(' ').matchAll(groupReference)) {
    if (!groups.has(index ?? name ?? '')) throw new PatternError(`its pattern has no group ${whole}`);
  }
  const classesFor = (name: string): string[] => {
    const found = groupsOf(pattern.exec(name));
    const expand = (_: string, index?: string, group?: string): string =>
      found.get(index ?? group ?? '') ?? '';
    return found.size > 0 ? classes.map((template) => template.replace(groupReference, expand)) : [];
  };
  return { site, classesFor };
}

function groupsOf(match: RegExpExecArray | null): Map<string, string | undefined> {
  return new Map([...Object.entries([...(match ?? [])]), ...Object.entries(match?.groups ?? {})]);
}

/** Python's `shlex` in POSIX mode. Between `escapable` quotes a backslash escapes only itself and the quote. */
function shellWords(text: string, escapable: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '\\' && quote !== "'") {
      const next = text[++at];
      if (next === undefined) throw new PatternError('it ends with a backslash');
      word = (word ?? '') + (quote && next !== quote && next !== '\\' ? char + next : next);
    } else if (quote ? char === quote : char === "'" || escapable.includes(char)) {
      quote = quote ? '' : char;
      word ??= '';
    } else if (quote || !' \t\r\n'.includes(char)) word = (word ?? '') + char;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (quote) throw new PatternError(`the closing ${quote} is missing`);
  return word === undefined ? words : [...words, word];
}
