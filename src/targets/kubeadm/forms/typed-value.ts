import { displayText } from '../../../edit/fields/field-value';
import { Refusal } from '../../../edit/outcome';
import { escapeReferences } from '../../../yaml/edit';
import { parseYaml } from '../../../yaml/parse';
import { readPlainScalar } from '../../../yaml/scalar-tags';
import { isList, isMapping, type Value } from '../../../yaml/value';
import type { GoField } from '../../programs/schema';

// Between one line of text and a value of one of Go's types.

export const typeNames: Readonly<Partial<Record<string, string>>> = {
  bool: 'true or false',
  string: 'text',
  int32: 'whole number',
  int64: 'whole number',
  uint32: 'whole number',
  float32: 'number',
  float64: 'number',
  duration: 'time, such as 90s',
  nanoseconds: 'time, such as 5s',
  quantity: 'quantity, such as 1Gi',
  time: 'date and time',
  list: 'list, with commas',
  map: 'mapping, as JSON',
  struct: 'mapping, as JSON',
};

export const holdsMappings = ({ children }: GoField): boolean => children.get('*')?.type === 'struct';

function escaped(value: Value): Value {
  if (isList(value)) return value.map(escaped);
  if (isMapping(value)) return new Map([...value].map(([name, each]) => [name, escaped(each)]));
  return typeof value === 'string' ? escapeReferences(value) : value;
}

export function typedCollection(name: string, text: string): Value {
  const { value, errors } = parseYaml(text);
  if (errors.length > 0 || !(isList(value) || isMapping(value)))
    throw new Refusal(`Type ${name} as JSON, with each bracket and quote closed.`);
  return escaped(value);
}

/** A text that does not fit the type stays a text, for the kubelet's own checks to name. */
export function typedValue(field: GoField | undefined, name: string, text: string): Value {
  const type = field?.type ?? 'string';
  if (['list', 'map', 'struct'].includes(type) && /^[[{]/.test(text)) return typedCollection(name, text);
  if (type === 'list') {
    const items = text.split(',').map((item) => item.trim());
    return items.filter(Boolean).map((item) => typedValue(field?.children.get('*'), name, item));
  }
  if (type === 'bool' && /^(true|false)$/.test(text)) return text === 'true';
  if (/int|float/.test(type) && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return readPlainScalar(text);
  return escapeReferences(text);
}

/** The line from which `typedValue` makes the same value. */
export function oneLineText(value: Value): string {
  const isPlain = (item: Value): boolean => typeof item === 'string' && /^[^\s,[{][^,]*$/.test(item);
  return isList(value) && value.length > 0 && value.every(isPlain)
    ? value.map(displayText).join(', ')
    : displayText(value);
}
