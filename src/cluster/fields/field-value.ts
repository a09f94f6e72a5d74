import { escapeReferences } from '../../yaml/edit';
import { toJson } from '../../yaml/json';
import { entriesOf, textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { isList, type Value } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { isEmpty, isReference, type FieldValue, type Pair } from './input';
import { referenceTo } from './raw-value';
import { readField, type Reading } from './read-field';
import type { FollowOptions, Setting, Target } from './setting';
import { unsetField } from './unset-field';
import { writeField } from './write-field';

// Between what a control holds and what the pillar holds.

/** A reference that a field offers as a choice is never written through. */
export function followOptionsOf({ input, follow, keep = [] }: Setting): FollowOptions {
  const offered = (input.kind === 'text' && input.references) || [];
  return { follow, keep: [...keep, ...offered.map(({ value }) => value)] };
}

export function displayText(value: Value | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'boolean' ? String(value) : (textOf(value) ?? toJson(value));
}

export function listOf(value: Value | undefined): string[] {
  return (isList(value) ? value : [value]).map(displayText).filter(Boolean);
}

export function pairsOf(value: Value | undefined): Pair[] {
  return entriesOf(value).map(([key, item]) => ({ key, value: displayText(item) }));
}

export function fieldValueOf({ input, fallback }: Setting, { value, references }: Reading): FieldValue {
  if (value === undefined && fallback !== undefined) return fallback;
  if (input.kind === 'switch') return isTruthy(value) !== Boolean(input.inverted);
  if (input.kind === 'list') return listOf(value);
  if (input.kind === 'pairs') return pairsOf(value);
  const offered = (input.kind === 'text' && input.references) || [];
  const reference = references.find((path) => offered.some((option) => option.value === path));
  return reference ? { reference } : displayText(value);
}

/** A reference that was chosen, or text that stays text. */
export function rawText(value: FieldValue): string {
  return isReference(value) ? referenceTo(value.reference) : escapeReferences(String(value));
}

/** Writes a setting's targets, or takes them away for an empty value. */
export function writeTargets(draft: Draft, scope: Scope, setting: Setting, value: FieldValue): void {
  const { input, targets } = setting;
  const write = (raw: Value): void => writeField(draft, scope, targets, raw, followOptionsOf(setting));
  if (input.kind === 'pairs') writePairs(draft, scope, targets, value as Pair[]);
  else if (isEmpty(value)) unsetField(draft, scope, targets);
  else if (input.kind === 'switch') write(value !== Boolean(input.inverted));
  else if (input.kind === 'integer') write(Number(value));
  else if (input.kind === 'list') write((value as string[]).map(escapeReferences));
  else write(rawText(value));
}

/** A number is written bare, since it reads back as the same text. */
export function pairValue({ value }: Pair): Value {
  return /^(0|[1-9]\d{0,14})$/.test(value) ? Number(value) : escapeReferences(value);
}

export interface PairsOptions {
  /** The pairs that the field showed, where that is not the whole mapping. */
  readonly shown?: readonly Pair[];
  readonly valueFor?: (pair: Pair) => Value;
}

/** Writes the pairs that changed, and those that one of the targets lacks. */
export function writePairs(
  draft: Draft,
  scope: Scope,
  targets: readonly Target[],
  pairs: readonly Pair[],
  {
    shown = pairsOf(readField(draft.project, scope, targets).value),
    valueFor = pairValue,
  }: PairsOptions = {},
): void {
  const under = (key: string): Target[] => targets.map(({ role, path }) => ({ role, path: [...path, key] }));
  for (const pair of pairs) {
    const isUnchanged = shown.some(({ key, value }) => key === pair.key && value === pair.value);
    const keys = under(pair.key).filter(
      (key) => !isUnchanged || readField(draft.project, scope, [key]).sites.some(isUnset),
    );
    if (keys.length > 0) writeField(draft, scope, keys, valueFor(pair));
  }
  for (const { key } of shown) {
    if (!pairs.some((pair) => pair.key === key)) unsetField(draft, scope, under(key));
  }
}

function isUnset({ probes }: Reading['sites'][number]): boolean {
  return probes.some(({ layers }) => layers.at(-1)?.raw === undefined);
}
