import { escapeReferences } from '../../yaml/edit';
import { parseYaml } from '../../yaml/parse';
import { pythonStr } from '../../yaml/python';
import { isList, isMapping, type Value } from '../../yaml/value';
import { formats } from '../fields/formats';
import type { Pair } from '../fields/input';
import { Refusal } from '../outcome';
import { describeKey } from '../schema/describe-key';

function jsonText(key: string, value: Value): string {
  if (isList(value) || isMapping(value)) {
    throw new Refusal(
      `The formula writes only one level of ${key}. Type a list or a mapping of plain values.`,
    );
  }
  const text = typeof value === 'boolean' ? String(value) : pythonStr(value);
  const problem = formats.jsonText(text);
  if (problem) throw new Refusal(`${key}: ${problem}`);
  return escapeReferences(text);
}

/** A daemon.json option as typed: true or false, a list or a mapping in brackets, or else text. */
export function optionValue({ key, value }: Pair): Value {
  const type = describeKey(['docker', 'host', 'options', key])?.type;
  if (type === 'list' && !value.startsWith('['))
    throw new Refusal(`Type ${key} as a list, such as ${JSON.stringify([value])}.`);
  if (type === 'boolean' && value !== 'true' && value !== 'false')
    throw new Refusal(`Type true or false for ${key}.`);
  if (value === 'true' || value === 'false') return value === 'true';
  if (value === '0' || value === '1') return Number(value);
  if (/^-?\d+$/.test(value)) {
    throw new Refusal(
      `The formula drops a number such as ${key}: ${value} from daemon.json, and Docker refuses it as text. Leave this option out.`,
    );
  }
  if (!/^[[{]/.test(value)) return jsonText(key, value);
  const { value: parsed, errors } = parseYaml(value);
  if (errors.length === 0 && isList(parsed)) return parsed.map((item) => jsonText(key, item));
  if (errors.length === 0 && isMapping(parsed)) {
    return new Map([...parsed].map(([name, item]) => [jsonText(key, name), jsonText(key, item)]));
  }
  throw new Refusal(`Type ${key} as a list, such as ["a", "b"], or as a mapping, such as {"a": "b"}.`);
}
