import { quoted } from '../../edit/names';
import type { KubeletRole } from '../../edit/nodes/allocate';
import { type CsvColumn, roleNamed } from './columns';
import { error, type FindNode, question, seriesOf, type TableAnswers, type TableRow } from './table';

interface Context {
  readonly role: KubeletRole;
  readonly findNode: FindNode;
  readonly answers?: TableAnswers;
  /** Whether the table is a program's export, in which an empty cell is empty. */
  readonly isExport: boolean;
}

const ditto = /^(-? ?(["“”„〃»]|''|′′|,,) ?-?|\^+|↑|ditto|do\.|idem|dito|same|(same )?as above)$/;
const nothing = /^([-–—]+|n\/a)$/;

/** The role that a name such as `ctl04` or `k8s-worker-2` speaks of. Any machine may be a `node`. */
export function roleInName(hostname: string): KubeletRole | undefined {
  return hostname
    .split(/[^a-z]+/)
    .map((word) => (word === 'node' || word === 'pool' ? undefined : roleNamed(word)))
    .findLast(Boolean);
}

/** Whether an empty cell may be the lower part of a merged one, so that taking it as empty would be a guess. */
function mayBeMerged(
  name: string,
  row: TableRow,
  above: TableRow,
  repeats: boolean,
  context: Context,
): boolean {
  const node = context.findNode(row.hostname);
  const isSameSeries = seriesOf(row.hostname) === seriesOf(above.hostname);
  if (name === 'role') {
    if (node || context.isExport || roleNamed(above.values.role) === context.role) return false;
    return isSameSeries || !(repeats || roleInName(row.hostname) === context.role);
  }
  if (name === 'rack') return !context.isExport && !repeats;
  const staysAsItIs = node && !node.group;
  const isControl = roleNamed(row.values.role) === 'control';
  if (context.isExport || repeats || staysAsItIs || isControl) return false;
  const mergesRoles = context.answers?.blanks?.role === 'above' || (!row.values.role && !!above.values.role);
  return isSameSeries || mergesRoles || !/\d/.test(row.hostname);
}

/** Gives a ditto mark the value above it, and an empty cell too where the user says that cells are merged. */
export function fillDown(
  rows: readonly TableRow[],
  { name, isSparse }: CsvColumn,
  context: Context,
): TableRow[] {
  const answer = context.answers?.blanks?.[name];
  const repeats = rows.some(
    ({ values }, index) => values[name] && values[name] === rows[index - 1]?.values[name],
  );
  let above: TableRow | undefined;
  let isAboveEmpty = true;
  return rows.map((row) => {
    if (row.unread?.action === 'skip') return row;
    const cell = row.values[name] ?? '';
    const having = (value = ''): TableRow => ({ ...row, values: { ...row.values, [name]: value } });
    if (ditto.test(cell.toLowerCase())) {
      if (!isAboveEmpty) return having(above?.values[name]);
      return { ...row, unread: row.unread ?? error(`The ditto mark has no ${name} above it.`) };
    }
    if (cell) {
      above = nothing.test(cell.toLowerCase()) ? undefined : row;
      isAboveEmpty = !above;
      return above ?? having('');
    }
    if (above && answer === 'above') return having(above.values[name]);
    isAboveEmpty = true;
    if (!above || isSparse || answer || row.unread || row.isConfirmed) return row;
    if (!mayBeMerged(name, row, above, repeats, context)) {
      // A new node's cell that is plainly empty ends any merged one.
      if (!context.findNode(row.hostname)) above = undefined;
      return row;
    }
    const reason = `The ${name} is empty under ${quoted(above.values[name] ?? '')} on line ${above.line}, as in a merged cell. Write it in each row${name === 'role' ? '' : ', or - for none'}.`;
    return { ...row, unread: { ...question(reason), blank: name } };
  });
}
