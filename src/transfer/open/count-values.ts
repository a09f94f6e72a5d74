import { isYamlPath } from '../../project/paths';
import type { Files } from '../../reclass/files';
import { parseYaml } from '../../yaml/parse';
import { isList, isMapping, type Value } from '../../yaml/value';
import { InputError } from '../entries';
import { limits } from '../limits';

/** Each reference, and each value but a file's first, follows one of these. */
const valueMark = /[:?-](?=\s|$)|[,[{]/g;
const [anchor, alias] = [/(?<![^\s[{,])&[\w-]/, /(?<![^\s[{,])\*[\w-]/];

function valuesIn(value: Value): number {
  const children = isMapping(value) ? [...value.values()] : isList(value) ? value : [];
  return children.reduce<number>((sum, child) => sum + valuesIn(child), 1);
}

function marksIn(text: string): number {
  let count = limits.valuesOfFile;
  for (valueMark.lastIndex = 0; count <= limits.totalValues && valueMark.test(text);) count++;
  return count;
}

/** A small text can be dense with values, and each takes some hundreds of bytes once it is resolved. */
export function refuseTooManyValues(...maps: Files[]): void {
  const files = maps
    .flatMap((map) => Array.from(map, ([file, text]) => ({ file, text })))
    .filter(({ file }) => isYamlPath(file))
    .sort((a, b) => b.text.length - a.text.length);
  let [values, tokens] = [0, 0];
  let unread = files.reduce((sum, { text }) => sum + text.length, 0);
  const refusal = (limit: number, what: string, file = ''): InputError =>
    new InputError(
      `The YAML files hold more than ${limit.toLocaleString('en')} ${what}, which is the limit. Among the largest is ${file}.`,
    );

  for (const { file, text } of files) {
    const marks = marksIn(text);
    // Aliases multiply values. And a character is at most a token, so a small model need not be read.
    const mustRead = tokens + unread > limits.totalTokens || (anchor.test(text) && alias.test(text));
    const document = mustRead && values + marks <= limits.totalValues ? parseYaml(text) : undefined;
    values += document?.slowTokens ? Math.max(marks, valuesIn(document.value)) : marks;
    tokens += document?.slowTokens ?? 0;
    unread -= document ? text.length : 0;
    if (values > limits.totalValues) {
      throw refusal(
        limits.totalValues,
        'values and references, counting what aliases stand for',
        files[0]?.file,
      );
    }
    if (tokens > limits.totalTokens) {
      throw refusal(limits.totalTokens, 'tokens in files with a mistake, a tab, an anchor or {a: b}', file);
    }
  }
}
