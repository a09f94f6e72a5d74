import { type Input, optionsOf } from '../../spec/input';
import type { Key, Keys } from '../../spec/key';
import type { Path } from '../../yaml/value';
import type { RoleKey, Section, Setting } from './setting';

/** A key of the schema that has a label, and so a field. */
export interface Row extends Key {
  readonly label: string;
  /** From the keys that it was found under. */
  readonly path: Path;
}

export function rowsIn(keys: Keys, above: Path = []): Row[] {
  return Object.entries(keys).flatMap(([name, key]) => {
    const path = [...above, name];
    return key.label === undefined ? rowsIn(key.children ?? {}, path) : { ...key, label: key.label, path };
  });
}

function inputOf({ type, choices, range, noun, format, suggestions, inverted }: Row): Input {
  if (choices) return { kind: 'choice', choices: optionsOf(...choices) };
  if (type === 'boolean') return { kind: 'switch', inverted };
  if (type === 'integer') return { kind: 'integer', min: range?.[0] ?? 0, max: range?.[1] ?? 2 ** 31 - 1 };
  if (noun)
    return type === 'mapping'
      ? { kind: 'pairs', noun, keyFormat: 'key', format }
      : { kind: 'list', noun, format };
  return {
    kind: 'text',
    format: format ?? (type === 'address' || type === 'duration' ? type : 'word'),
    suggestions,
  };
}

/** A row's field, at these keys. */
export function settingOf(row: Row, targets: readonly RoleKey[]): Setting {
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
    placeholder: row.default?.toString(),
    fallback: isSwitch && row.default !== undefined ? row.default !== Boolean(row.inverted) : undefined,
    targets,
  };
}

/** A card for each section that the rows name, in their order. */
export function sectionsOf(rows: readonly Row[], fieldsOf: (row: Row) => Setting | Setting[]): Section[] {
  return [...new Set(rows.map(({ section = 'More' }) => section))].map((title) => ({
    id: title.toLowerCase().replaceAll(' ', '-'),
    title,
    settings: rows.filter(({ section = 'More' }) => section === title).flatMap(fieldsOf),
  }));
}
