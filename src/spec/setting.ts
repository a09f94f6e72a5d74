import { textOf } from '../yaml/plain';
import { dig, type Path, type Value } from '../yaml/value';
import { keyAt } from './describe-key';
import type { Format } from './formats';
import type { FieldValue, Input, Prompt } from './input';
import type { Condition, Key, Keys, KeyType } from './key';

/** A pillar key on the nodes of a role. `kubernetes` is control and compute; `all` adds the Salt master. */
export interface RoleKey {
  readonly role: 'master' | 'control' | 'compute' | 'kubernetes' | 'all';
  readonly path: Path;
}

/** `roleKey('control', 'a:b')`. Further steps may hold a colon. */
export function roleKey(role: RoleKey['role'], path: string, ...steps: string[]): RoleKey {
  return { role, path: [...path.split(':'), ...steps] };
}

export const wholeCluster = { kind: 'cluster' } as const;
export const controlNodes = { kind: 'role', role: 'control' } as const;

export interface FieldOptions {
  /** Whether a write goes through `${_param:x}` to `x`. It does, unless this is false. */
  readonly follow?: boolean;
  /** Parameters, such as `_param:x`, that mean something else and so are never written. */
  readonly keep?: readonly string[];
  /** Whether the key may be unset, so that a role's value is an override even where it inherits none. */
  readonly hasDefault?: boolean;
  /** Whether the scope gets the key even where it inherits the same value. */
  readonly pin?: boolean;
}

/** A form's field as plain data. Without `help` it takes that of its first key. */
export interface Setting extends Prompt, FieldOptions {
  /** Every key that holds the value. The first that the scope has is shown, and all are written. */
  readonly keys: readonly RoleKey[];
  /** What a switch or a choice shows while the key is unset. */
  readonly fallback?: FieldValue;
  /** Waits for Enter or blur, since the values on the way to the intended one would do harm. It has no Reset. */
  readonly deliberate?: boolean;
}

/** A key of the schema that has a label, and so a field. */
export interface Row extends Key {
  readonly label: string;
  /** From the keys that it was found under. */
  readonly path: Path;
}

export function rowsIn(keys: Keys | undefined, above: Path = []): Row[] {
  return Object.entries(keys ?? {}).flatMap(([name, key]) => {
    const path = [...above, name];
    return key.label === undefined ? rowsIn(key.children, path) : { ...key, label: key.label, path };
  });
}

/** Whether a mapping meets a row's condition. No condition is always met. */
export function meets(mapping: Value | undefined, condition: Condition = {}): boolean {
  return Object.entries(condition).every(([key, values]) => values.includes(textOf(dig(mapping, key)) ?? ''));
}

const formatOfType: Partial<Record<KeyType, Format>> = {
  address: 'address',
  netmask: 'netmask',
  cidr: 'subnet',
  host: 'host',
  hostname: 'hostname',
  domain: 'domain',
  version: 'version',
  duration: 'duration',
};

function inputOf(row: Row): Input {
  const { type, choices, choiceLabels, noun, suggestions, inverted, secret, maxItems } = row;
  const [min, max] = row.fieldRange ?? row.range ?? [0, 2 ** 31 - 1];
  const format = row.fieldFormat ?? row.format ?? formatOfType[row.each?.type ?? type];
  const labels = choiceLabels ?? Object.fromEntries((choices ?? []).map((value) => [value, value]));
  const options = Object.entries(labels).map(([value, label]) => ({ value, label }));
  if (options.length > 0) return { kind: 'choice', choices: options };
  if (type === 'boolean') return { kind: 'switch', inverted };
  if (type === 'integer') return { kind: 'integer', min, max };
  if (!noun) return { kind: 'text', format: format ?? 'word', suggestions, secret };
  if (type === 'mapping') return { kind: 'pairs', noun, keyFormat: 'key', format };
  return { kind: 'list', noun, format, suggestions, max: maxItems };
}

/** A row's field, at these keys. */
export function settingOf(row: Row, keys: readonly RoleKey[]): Setting {
  const isSwitch = row.type === 'boolean';
  const optional = !isSwitch && !row.required;
  return {
    id: row.id ?? String(row.path.at(-1)).replaceAll('_', '-'),
    label: row.label,
    help: row.help,
    unit: row.unit,
    input: inputOf(row),
    optional,
    hasDefault: optional,
    deliberate: row.deliberate,
    placeholder: row.placeholder ?? row.default?.toString(),
    fallback: isSwitch && row.default !== undefined ? row.default !== Boolean(row.inverted) : undefined,
    keys,
  };
}

/** The field of the row that a schema has at `path`, at these keys. */
export function settingAt(
  schema: Key,
  keys: readonly RoleKey[],
  path: Path = keys[0]?.path ?? [],
  details?: Partial<Key>,
): Setting {
  const key = keyAt(schema, path);
  const label = details?.label ?? key?.label;
  if (!key || label === undefined) throw new Error(`${path.join(':')} has no row with a label.`);
  return settingOf({ ...key, ...details, label, path }, keys);
}
