import type { Files } from '../../reclass/files';
import { parseYaml } from '../../yaml/parse';
import { isList, isMapping, type Value } from '../../yaml/value';
import { InputError, isYamlPath } from '../entries';
import { limits } from '../limits';

/** Each value but a file's first follows one of these. */
const valueMark = /[:?-](?=\s|$)|[,[]|(?<!\$)\{/g;

function valuesIn(value: Value): number {
  const children = isMapping(value) ? [...value.values()] : isList(value) ? value : [];
  return children.reduce<number>((sum, child) => sum + valuesIn(child), 1);
}

/** At least as many as reading it gives. Only a text with aliases, which multiply values, is read. */
function mostValuesIn(text: string): number {
  let count = 1;
  for (valueMark.lastIndex = 0; count <= limits.totalValues && valueMark.test(text);) count++;
  const mayHaveAliases = /(^|[\s[{,])&[\w-]/.test(text) && /(^|[\s[{,])\*[\w-]/.test(text);
  return mayHaveAliases && count <= limits.totalValues
    ? Math.max(count, valuesIn(parseYaml(text).value))
    : count;
}

/** A small text can be dense with values, and each takes some hundreds of bytes once it is resolved. */
export function refuseTooManyValues(...maps: Files[]): void {
  let total = 0;
  let largest = { file: '', count: 0 };
  for (const files of maps) {
    for (const [file, text] of files) {
      if (!isYamlPath(file)) continue;
      const count = mostValuesIn(text);
      if (count > largest.count) largest = { file, count };
      if ((total += count) <= limits.totalValues) continue;
      throw new InputError(
        `The YAML files hold more than ${limits.totalValues.toLocaleString('en')} values, counting what aliases stand for, which is the limit. Among the largest is ${largest.file}.`,
      );
    }
  }
}
