import type { KubeletRole } from '../../edit/nodes/allocate';
import type { CsvColumn } from './columns';

/** What the user said about a table. The keys outlast an edit of other lines of its text. */
export interface TableAnswers {
  /** By a column's key: the name of what it holds, or `skip`. */
  readonly columns?: Readonly<Record<string, string>>;
  /** By a row's key. */
  readonly rows?: Readonly<Record<string, KubeletRole | 'skip'>>;
  /** By a column's name: whether an empty cell repeats the one above, as a merged cell does. */
  readonly blanks?: Readonly<Record<string, 'above' | 'empty'>>;
}

/** Why a row or a column is not read: it is left out, only the user can say what it is, or it is wrong. */
export interface Unread {
  readonly action: 'skip' | 'ask' | 'error';
  readonly reason: string;
  /** For a question about an empty cell, the name of its column. */
  readonly blank?: string;
}

export const skip = (reason: string): Unread => ({ action: 'skip', reason });
export const question = (reason: string): Unread => ({ action: 'ask', reason });
export const error = (reason: string): Unread => ({ action: 'error', reason });

export interface TableColumn {
  readonly key: string;
  /** Its title in quotation marks, or its number where it has none. */
  readonly label: string;
  readonly title: string;
  /** Its first value. */
  readonly sample?: string;
  /** Each column has either this or `unread`. */
  readonly readAs?: CsvColumn;
  readonly unread?: Unread;
}

export interface TableRow {
  readonly key: string;
  readonly line: number;
  readonly cells: readonly string[];
  readonly hostname: string;
  readonly domain?: string;
  /** The cells that are read, as a rule in lower case, by the name of their column. */
  readonly values: Readonly<Record<string, string | undefined>>;
  /** Whether the user said that this is a node. */
  readonly isConfirmed: boolean;
  readonly unread?: Unread;
}

export interface Table {
  readonly headerLine?: number;
  /** Every column that has a title or a value. */
  readonly columns: readonly TableColumn[];
  /** Every row that is not blank, but for the header. */
  readonly rows: readonly TableRow[];
}

/** The node that a cluster has under a name, if it has one. */
export type FindNode = (hostname: string) => { readonly group?: string } | undefined;

/** A hostname less its numbers, which machines of one kind share. */
export function seriesOf(hostname: string): string {
  return hostname.replace(/\d+/g, '').replace(/[-_ ]$/, '');
}
