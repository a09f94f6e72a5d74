import type { Project } from '../../project/project';
import { withoutMark } from '../../reclass/key-marks';
import type { Scope } from '../../spec/cluster-node';
import { type FieldValue, isEmpty, isReference, type Pair, typedText } from '../../spec/input';
import type { FieldOptions, RoleKey } from '../../spec/setting';
import { escapeReferences } from '../../yaml/edit';
import { toJson } from '../../yaml/json';
import { entriesOf, textOf } from '../../yaml/plain';
import { isTruthy, sameValue } from '../../yaml/python';
import { isList, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import type { FormSetting } from './form';
import { expand, layersAt, referenceIn, referenceTo, resolveRaw } from './layers';
import { type FieldReading, readField } from './read-field';
import { resetField } from './reset-field';
import { unsetField } from './unset-field';
import { writeField } from './write-field';

// Between what a control holds and what the pillar holds.

/** A reference that a field offers as a choice is never written through. */
export function fieldOptionsOf({ input, follow, keep = [], hasDefault }: FormSetting): FieldOptions {
  const offered = (input.kind === 'text' && input.references) || [];
  return { follow, hasDefault, keep: [...keep, ...offered.map(({ value }) => value)] };
}

export function displayText(value: Value | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'boolean' ? String(value) : (textOf(value) ?? toJson(value));
}

export function displayItems(value: Value | undefined): string[] {
  return (isList(value) ? value : [value]).map(displayText).filter(Boolean);
}

export function fieldValueOf(
  { input, fallback }: FormSetting,
  { value, raw, shown }: FieldReading,
): FieldValue {
  if (value === undefined && fallback !== undefined) return fallback;
  if (input.kind === 'switch') return isTruthy(value) !== Boolean(input.inverted);
  if (input.kind === 'list') return displayItems(value);
  const offered = (input.kind === 'text' && input.references) || [];
  const references: string[] = [];
  for (let path = referenceIn(raw); shown && path && !references.includes(path.join(':'));) {
    references.push(path.join(':'));
    path = referenceIn(layersAt(shown.on, path).at(-1)?.raw);
  }
  const reference = references.find((path) => offered.some((option) => option.value === path));
  return reference ? { reference } : displayText(value);
}

/** A reference that was chosen, or text that stays text. */
export function rawText(value: FieldValue): string {
  return isReference(value) ? referenceTo(value.reference) : escapeReferences(typedText(value));
}

/** Writes a setting's keys, or takes them away for an empty value. */
export function writeSetting(draft: Draft, scope: Scope, setting: FormSetting, value: FieldValue): void {
  const { input, keys } = setting;
  const write = (raw: Value): void => writeField(draft, scope, keys, raw, fieldOptionsOf(setting));
  if (isEmpty(value)) unsetField(draft, scope, keys);
  else if (input.kind === 'switch') write(value !== Boolean(input.inverted));
  else if (input.kind === 'integer') write(Number(value));
  else if (input.kind === 'list') write((value as string[]).map(escapeReferences));
  else write(rawText(value));
}

/** A number is written bare, since it reads back as the same text. */
export function pairValue({ value }: Pair): Value {
  return /^(0|[1-9]\d{0,14})$/.test(value) ? Number(value) : escapeReferences(value);
}

/** Gives a scope a value with the least in its files: where it inherits that value, its override goes. */
export function ensureField(
  draft: Draft,
  scope: Scope,
  keys: readonly RoleKey[],
  raw: Value | undefined,
): void {
  for (const each of keys) {
    const { shown, inherited } = readField(draft.project, scope, [each]);
    if (!shown) continue;
    if (raw === undefined) unsetField(draft, scope, [each]);
    else if (sameValue(resolveRaw(shown.on.node.parameters, raw), inherited))
      resetField(draft, scope, [each]);
    else writeField(draft, scope, [each], raw);
  }
}

interface PairsField {
  /** Where the mapping is. */
  readonly mappings: readonly RoleKey[];
  readonly keysOf: (key: string) => readonly RoleKey[];
  /** The names that a mapping's value holds, where they are not just its keys. */
  readonly namesIn?: (raw: Value | undefined) => string[];
  readonly show?: (value: Value) => string;
  /** Keys that belong to other fields. */
  readonly isHidden?: (key: string) => boolean;
  readonly write: (draft: Draft, pair: Pair) => void;
}

const keysIn = (raw: Value | undefined): string[] => entriesOf(raw).map(([key]) => withoutMark(key));

/** A field for a mapping. Each key is read, written and reset by itself, so that an edit leaves the others alone. */
export function pairsField(
  project: Project,
  scope: Scope,
  { mappings, keysOf, namesIn = keysIn, show = displayText, isHidden, write }: PairsField,
): Required<Pick<FormSetting, 'keys' | 'hasDefault' | 'write'>> & { read: () => Pair[] } {
  // Keys that this scope has taken away, or that only a narrower one has, count too.
  const names = readField(project, scope, mappings)
    .keys.flatMap(({ on, path }) => expand(on, layersAt(on, path)))
    .flatMap(({ raw }) => namesIn(raw));
  const entries = [...new Set(names)].filter((key) => !isHidden?.(key));
  const shown = entries.flatMap((key) => {
    const { value } = readField(project, scope, keysOf(key));
    return value === undefined ? [] : { key, value: show(value) };
  });
  return {
    keys: entries.flatMap((entry) => keysOf(entry)),
    hasDefault: true,
    read: () => shown,
    write(draft, _, value) {
      const pairs = value as Pair[];
      for (const pair of pairs) {
        if (!shown.some(({ key, value }) => key === pair.key && value === pair.value)) write(draft, pair);
      }
      for (const { key } of shown) {
        if (!pairs.some((pair) => pair.key === key)) unsetField(draft, scope, keysOf(key));
      }
    },
  };
}

/** The same, where any key may be typed. `keysOf()` is the mapping itself. */
export function openPairsField(
  project: Project,
  scope: Scope,
  keysOf: (...key: string[]) => readonly RoleKey[],
  rawValue: (pair: Pair) => Value = pairValue,
): ReturnType<typeof pairsField> {
  const write: PairsField['write'] = (draft, pair) =>
    writeField(draft, scope, keysOf(pair.key), rawValue(pair));
  return pairsField(project, scope, { mappings: keysOf(), keysOf, write });
}
