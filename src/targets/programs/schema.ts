import type { Grammar } from '../../grammar/grammar';
import type { Key } from '../../spec/key';
import { newestMinor, rowsAt, type TableName } from './tables';

/** What we know of a field beyond its type. It serves both its key and its check. */
export interface Facts extends Partial<Pick<Key, 'help' | 'default' | 'range' | 'choices' | 'unit'>> {
  readonly grammar?: Grammar;
  /** The only names that the entries of a mapping may have. */
  readonly names?: readonly string[];
  /** The first and the last minor version that take a name or a choice, where not all do. */
  readonly since?: Readonly<Record<string, number>>;
  readonly until?: Readonly<Record<string, number>>;
  /** The table of feature gates whose names the entries have. */
  readonly gates?: TableName;
  /** In the pillar it is a mapping of flags. Names the table that has them. */
  readonly flags?: TableName;
}

/** By the field's path, with dots, and with `*` for each item or entry. */
export type FactTable = Readonly<Record<string, Facts>>;

/** One of upstream's configuration types. */
export interface Configuration {
  readonly table: TableName;
  /** The program that reads it. */
  readonly reader: string;
  readonly ignoresUnknown?: boolean;
  readonly facts: FactTable;
}

export interface GoField extends Facts {
  readonly row: string;
  /** A Go scalar, or `struct`, `list`, `map`, `duration`, `nanoseconds`, `quantity` or `time`. */
  readonly type: string;
  /** Go cannot tell its zero from no value, so that both mean the default. */
  readonly isZeroUnset: boolean;
  /** Go prints it even when it has no value. */
  readonly isAlwaysPrinted: boolean;
  readonly children: Map<string, GoField>;
}

function factsAt(facts: Facts, minor = newestMinor): Facts {
  const { names, choices, since = {}, until = {} } = facts;
  const isTaken = (word: string): boolean => minor >= (since[word] ?? 0) && minor <= (until[word] ?? minor);
  return {
    ...facts,
    ...(names && { names: names.filter(isTaken) }),
    ...(choices && { choices: choices.filter(isTaken) }),
  };
}

const cache = new Map<ReadonlyMap<string, string>, GoField>();

/** The fields of Kubernetes 1.`minor`, or of any version. */
export function fieldsOf({ table, facts }: Configuration, minor?: number): GoField {
  const rows = rowsAt(table, minor);
  const known = cache.get(rows);
  if (known) return known;
  const root: GoField = {
    row: '',
    type: 'struct',
    isZeroUnset: false,
    isAlwaysPrinted: true,
    children: new Map(),
  };
  const fields = new Map([['', root]]);
  for (const [row, text] of rows) {
    const [type = '', ...choices] = text.replace(/^[*!]/, '').split(' ');
    const steps = row.split('.');
    const name = steps.pop() ?? '';
    const field: GoField = {
      row,
      type,
      isZeroUnset: !text.startsWith('*') && name !== '*' && !['apiVersion', 'kind'].includes(row),
      isAlwaysPrinted: /^(!|struct|duration|nanoseconds|quantity)/.test(text),
      children: new Map(),
      ...(choices.length > 0 && { choices }),
      ...factsAt(facts[row] ?? {}, minor),
    };
    fields.set(row, field);
    fields.get(steps.join('.'))?.children.set(name, field);
  }
  cache.set(rows, root);
  return root;
}
