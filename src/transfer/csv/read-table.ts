import { quoted } from '../../edit/names';
import type { KubeletRole } from '../../edit/nodes/allocate';
import { Refusal } from '../../edit/outcome';
import { columnsFor, columnTitled, type CsvColumn, foreignReason, namesNode } from './columns';
import { csvSizeProblem, withPlainLineEnds } from './decode-csv';
import { fillDown } from './fill-down';
import { findHeader } from './find-header';
import { judgeRows } from './judge-rows';
import { isFromNetBox, netBoxReason, readDevices } from './netbox';
import { splitRows } from './split-rows';
import {
  type FindNode,
  question,
  skip,
  type Table,
  type TableAnswers,
  type TableColumn,
  type TableRow,
} from './table';

/** What each column is by its title, or by the user's word. One that is neither has no verdict yet. */
function nameColumns(
  titles: readonly string[],
  known: readonly CsvColumn[],
  answers: TableAnswers['columns'] = {},
): TableColumn[] {
  const named = titles.map((title, index) => {
    const key = `${index}:${title}`;
    const answer = answers[key];
    const readAs = answer ? known.find(({ name }) => name === answer) : columnTitled(title, known);
    return { key, title, label: title ? quoted(title) : `${index + 1}`, readAs, answer };
  });
  return named.map(({ answer, readAs, ...column }) => {
    if (answer === 'skip') return { ...column, unread: skip('You left it out.') };
    if (!readAs) return column;
    const rivals = named.filter((other) => other.readAs === readAs && other.key !== column.key);
    // NetBox repeats the IPv4 or the IPv6 address in a column that names neither.
    const [general, specific] = [/^(primary[ _])?ip([ _]address)?$/i, /ipv?[46]/i];
    if (!answer && general.test(column.title) && rivals.some(({ title }) => specific.test(title)))
      return { ...column, unread: skip('Another column has the address of each family.') };
    if (specific.test(column.title) && rivals.every((other) => general.test(other.title) && !other.answer))
      return { ...column, readAs };
    const chosen = rivals.find((other) => other.answer);
    const rival = answer ? chosen : rivals[0];
    if (!rival) return { ...column, readAs };
    if (chosen && !answer) return column;
    return { ...column, unread: question(`It and column ${rival.label} could both be the ${readAs.name}.`) };
  });
}

/**
 * Gives the other columns their verdict. One is left out, unless it holds a role or an address for a node
 * that would otherwise be given one.
 */
function judgeColumns(
  columns: readonly TableColumn[],
  known: readonly CsvColumn[],
  rows: readonly TableRow[],
  isNetBox: boolean,
): TableColumn[] {
  const nodes = rows.filter(({ unread }) => unread?.action !== 'skip');
  const hasNames = columns.some(({ readAs }) => namesNode(readAs));
  return columns.flatMap((column, index) => {
    const filled = nodes.filter(({ cells }) => cells[index]);
    const sample = (filled.find(({ unread }) => !unread) ?? filled[0])?.cells[index];
    if (column.readAs || column.unread) return { ...column, sample };
    if (!column.title && !sample) return [];
    const foreign = (isNetBox ? netBoxReason(column.title) : undefined) ?? foreignReason(column.title);
    const [doubt] = (foreign || !hasNames ? [] : filled).flatMap(({ cells, values, line }) => {
      const cell = cells[index] ?? '';
      const wanted = known.filter(({ name, holds }) => !values[name] && holds?.test(cell));
      return wanted.length > 0 ? { cell, line, wanted: wanted.map(({ name }) => name).join(' or ') } : [];
    });
    const unread = doubt
      ? question(`It holds ${quoted(doubt.cell)} on line ${doubt.line}, which may be the ${doubt.wanted}.`)
      : skip(foreign ?? (column.title ? 'Its title is not one that is read.' : 'It has no title.'));
    return { ...column, sample, unread };
  });
}

export interface TableSource {
  readonly text: string;
  /** For new nodes whose row names none. Compute by default. */
  readonly role?: KubeletRole;
  readonly answers?: TableAnswers;
}

/** Finds the table of nodes in a CSV file or in pasted cells, and accounts for each row and column of it. */
export function readTable(
  { text: raw, role = 'compute', answers }: TableSource,
  networks: readonly string[],
  findNode: FindNode = () => undefined,
): Table {
  const tooLarge = csvSizeProblem(raw.length);
  if (tooLarge) throw new Refusal(tooLarge);
  if (raw.includes('\0'))
    throw new Refusal(
      'This is not text in UTF-8, or in UTF-16 with a byte order mark. Save the sheet as CSV UTF-8.',
    );
  const text = withPlainLineEnds(raw);
  const known = columnsFor(networks);
  const { delimiter, header } = findHeader(text, known);
  const lines = [...splitRows(text, delimiter)].filter(({ line }) => line !== header?.line);
  const width = header?.width ?? lines.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const titles = Array.from({ length: Math.min(width, 1000) }, (_, index) => header?.cells[index] ?? '');
  const columns = nameColumns(titles, known, answers?.columns);

  const judged = judgeRows(lines, { delimiter, header, known, columns, findNode, answers: answers?.rows });
  const isNetBox = isFromNetBox(titles);
  const sorted = isNetBox ? readDevices(judged, titles) : judged;
  const isExport =
    isNetBox ||
    (/^hostname,role(,\w+_address6?)+,group(,rack,.*)?$/.test(titles.join()) &&
      sorted.every(({ values }) => values.role));
  const rows = columns.reduce(
    (filled, { readAs }) =>
      readAs?.isShared ? fillDown(filled, readAs, { role, findNode, answers, isExport }) : filled,
    sorted,
  );
  return { headerLine: header?.line, columns: judgeColumns(columns, known, rows, isNetBox), rows };
}
