import { parseDocument } from 'yaml';
import { Refusal } from '../../../edit/outcome';
import { keyAt } from '../../../spec/describe-key';
import { formats } from '../../../spec/formats';
import type { Pair } from '../../../spec/input';
import type { KeyType } from '../../../spec/key';
import { escapeReferences } from '../../../yaml/edit';
import type { Value } from '../../../yaml/value';
import { pillarKeys } from '../keys/pillar-keys';

function jsonText(key: string, text: unknown): string {
  if (typeof text !== 'string' || text === '') {
    throw new Refusal(
      `Give each entry of ${key} one plain value: the formula writes only one level of texts.`,
    );
  }
  const problem = formats.jsonText(text);
  if (problem) throw new Refusal(`${key}: ${problem}`);
  return escapeReferences(text);
}

/** For an option that we do not know. */
function typeOf(text: string): KeyType {
  if (/^(true|false)$/.test(text)) return 'boolean';
  if (/^-?\d+$/.test(text)) return 'integer';
  return text.startsWith('[') ? 'list' : text.startsWith('{') ? 'mapping' : 'text';
}

/** A daemon.json option as typed, in the type that dockerd wants. */
export function optionValue({ key, value }: Pair): Value {
  const type = keyAt(pillarKeys, ['docker', 'host', 'options', key])?.type ?? typeOf(value);
  if (type === 'boolean') {
    if (typeOf(value) !== type) throw new Refusal(`Type true or false for ${key}.`);
    return value === 'true';
  }
  if (type === 'integer') {
    // The formula takes these two for booleans, and so writes them.
    if (/^[01]$/.test(value) && key !== 'mtu') return Number(value);
    throw new Refusal(
      `The formula drops a number such as ${key}: ${value} from daemon.json, and Docker refuses it as text. Leave this option out.`,
    );
  }
  if (type !== 'list' && type !== 'mapping') return jsonText(key, value);
  // In this schema `no` and `1.10` stay as they were typed.
  const document = parseDocument(value, { schema: 'failsafe' });
  if (typeOf(value) !== type || document.errors.length > 0 || /[[{,]\s*[*&!]/.test(value)) {
    const example = type === 'list' ? JSON.stringify([typeOf(value) === 'text' ? value : 'a']) : '{"a": "b"}';
    throw new Refusal(`Type ${key} as a ${type}, such as ${example}.`);
  }
  const parsed = document.toJS({ mapAsMap: true }) as unknown[] | Map<unknown, unknown>;
  return Array.isArray(parsed)
    ? parsed.map((item) => jsonText(key, item))
    : new Map([...parsed].map(([name, item]) => [jsonText(key, name), jsonText(key, item)]));
}
