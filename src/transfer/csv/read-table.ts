import Papa from 'papaparse';
import { isAddress } from '../../cluster/addresses/ipv4';
import { Refusal } from '../../cluster/outcome';
import { type Column, columnOf, describeColumn, headerOf } from './columns';
import { csvSizeProblem } from './decode-csv';

export interface TableRow {
  /** The line of the file on which the row starts. */
  readonly line: number;
  readonly cells: readonly string[];
  readonly problem?: string;
}

export interface Table {
  /** Undefined for a column that we do not read. */
  readonly columns: readonly (Column | undefined)[];
  readonly ignoredColumns: readonly string[];
  readonly rows: readonly TableRow[];
}

const delimiters = [',', ';', '\t', '|'];
const headerSearchRows = 50;
const otherAddresses = /bmc|ipmi|ilo|drac|oob|gateway|dns|mask/i;

/** Spreadsheets leave spaces that cannot be seen, and keep a cell as text by `'x` or `="x"`. */
function clean(cell: string): string {
  return cell
    .normalize('NFKC')
    .replace(/[\u200b-\u200f\u2060\ufeff]/g, '')
    .trim()
    .replace(/^=?"(.*)"$|^'(.*)/s, '$1$2')
    .trim();
}

function parse(text: string, delimiter: string, preview = 0): TableRow[] {
  const rows: TableRow[] = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    preview,
    newline: '\n',
    step: ({ data, errors }) => {
      const problem =
        errors.length > 0
          ? 'A quotation mark here is not closed, or is inside a cell without being doubled.'
          : undefined;
      rows.push({ line, cells: data.map(clean), problem });
      line += data.join('').split('\n').length;
    },
  });
  return rows;
}

/** The first row that names the most columns, hostname among them, under any separator. */
function findHeader(
  text: string,
  networks: readonly string[],
): { delimiter: string; line: number } | undefined {
  let best: { delimiter: string; line: number; score: number } | undefined;
  for (const delimiter of delimiters) {
    for (const { line, cells } of parse(text, delimiter, headerSearchRows)) {
      const columns = cells.flatMap((cell) => columnOf(cell, networks) ?? []);
      const score = columns.length + 1 - 1 / cells.length;
      const isHeader = columns.some(({ kind }) => kind === 'hostname') && !cells.some(isAddress);
      if (isHeader && score > (best?.score ?? 0)) best = { delimiter, line, score };
    }
  }
  return best;
}

function refuseRepeatedColumns(header: TableRow, columns: Table['columns']): void {
  const seen = new Map<string, string>();
  columns.forEach((column, index) => {
    if (!column) return;
    const [meaning, title = ''] = [describeColumn(column), header.cells[index]];
    const other = seen.get(meaning);
    if (other !== undefined)
      throw new Refusal(
        `Line ${header.line}: the columns “${other}” and “${title}” could both be the ${meaning}. Rename or remove one.`,
      );
    seen.set(meaning, title);
  });
}

/** Finds the table of nodes in a CSV file or in cells pasted from a spreadsheet. */
export function readTable(raw: string, networks: readonly string[]): Table {
  const tooLarge = csvSizeProblem(raw.length);
  if (tooLarge) throw new Refusal(tooLarge);
  if (raw.includes('\0'))
    throw new Refusal(
      'This is not text in UTF-8, or in UTF-16 with a byte order mark. Save the sheet as CSV UTF-8.',
    );
  const text = raw.replace(/\r+\n?/g, '\n');
  const found = findHeader(text, networks);
  const all = found ? parse(text, found.delimiter) : [];
  const header = all.find(({ line }) => line === found?.line);
  if (!header) {
    const example = ['hostname', ...networks.map(headerOf)].join(',');
    throw new Refusal(
      `There is no header row with a hostname column. Put one above the nodes, such as: ${example}`,
    );
  }
  const columns = header.cells.map((cell) => columnOf(cell, networks));
  refuseRepeatedColumns(header, columns);

  const isData = ({ line, cells }: TableRow): boolean =>
    line > header.line &&
    /[\p{L}\p{N}]/u.test(cells.join('')) &&
    !cells[0]?.startsWith('#') &&
    cells.join() !== header.cells.join();
  const width = header.cells.findLastIndex(Boolean) + 1;
  const rows = all.filter(isData).map((row) => {
    const used = row.cells.findLastIndex(Boolean) + 1;
    const problem =
      used > Math.max(width, header.cells.length)
        ? `This row has ${used} cells, and the header has ${width}.`
        : undefined;
    return { ...row, problem: row.problem ?? problem };
  });
  const ignored = header.cells.flatMap((title, index) => (columns[index] || !title ? [] : title));
  const unread = columns.findIndex(
    (column, index) =>
      !column &&
      !otherAddresses.test(header.cells[index] ?? '') &&
      rows.some(({ cells }) => isAddress(cells[index] ?? '')),
  );
  if (unread >= 0 && !columns.some((column) => column?.kind === 'address' && column.network === 'control')) {
    throw new Refusal(
      `Line ${header.line}: the column “${header.cells[unread]}” holds addresses, but its title names no network of this cluster. Call it ${networks.map(headerOf).join(' or ')}, or remove it.`,
    );
  }
  return { columns, ignoredColumns: ignored, rows };
}
