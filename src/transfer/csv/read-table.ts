import type { KubeletRole } from '../../edit/nodes/allocate';
import { Refusal } from '../../edit/outcome';
import { columnsFor } from './columns';
import { csvSizeProblem, withPlainLineEnds } from './decode-csv';
import { fillDown } from './fill-down';
import { findHeader } from './find-header';
import { judgeRows } from './judge-rows';
import { judgeColumns, nameColumns } from './read-columns';
import { splitRows } from './split-rows';
import type { FindNode, Table, TableAnswers } from './table';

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

  const sorted = judgeRows(lines, { delimiter, header, known, columns, findNode, answers: answers?.rows });
  const isExport =
    /^hostname,role(,\w+_address)+,group$/.test(titles.join()) && sorted.every(({ values }) => values.role);
  const rows = columns.reduce(
    (filled, { readAs }) =>
      readAs?.isShared ? fillDown(filled, readAs, { role, findNode, answers, isExport }) : filled,
    sorted,
  );
  return { headerLine: header?.line, columns: judgeColumns(columns, known, rows), rows };
}
