import type { PillarKey } from '../../../spec/pillar-key';
import { parseYaml } from '../../../yaml/parse';
import { pythonStr } from '../../../yaml/python';
import { readPlainScalar } from '../../../yaml/scalar-tags';
import { dig, isList, Timestamp, type Value } from '../../../yaml/value';

const simpleText = /^\w[\w./+-]*(?:[: ][\w./+-]+)*$/;

/**
 * A pillar value as the state receives it. The formula prints it unquoted into YAML, which Salt
 * then reads, so the text "4" arrives as a number and the text "off" as false.
 */
export function stateValue(key: PillarKey): PillarKey {
  const value = key.required();
  const read = reread(value);
  if (read === undefined) key.fail('is not valid YAML once the formula prints it unquoted');
  return read === value ? key : key.withValue(read ?? null);
}

function reread(value: Value): Value | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (isList(value) && value.every((item) => typeof item === 'string' && simpleText.test(item))) return value;
  const text = pythonStr(value);
  if (simpleText.test(text)) {
    // Salt's loader knows neither octal numbers nor dates.
    const scalar = readPlainScalar(/^0[0-7]+$/.test(text) ? String(Number(text)) : text);
    return scalar instanceof Timestamp ? text : scalar;
  }
  const document = parseYaml(`- value: ${text}\n`);
  return document.errors.length > 0 ? undefined : dig(document.value, 0, 'value');
}
