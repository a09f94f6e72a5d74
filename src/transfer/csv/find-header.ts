import { addressInCell, columnTitled, type CsvColumn, namesNode, roleNamed } from './columns';
import { splitRows, type TextRow } from './split-rows';

export interface SheetLayout {
  readonly delimiter: string;
  /** A table may have none, and then the user says what its columns are. */
  readonly header?: TextRow;
}

const delimiters = [',', ';', '\t', '|'];
const searchedLines = 50;

/** How many cells of a row are titles that we know, if one of them is the hostname's. */
export function countTitles({ cells }: TextRow, columns: readonly CsvColumn[]): number {
  const titled = cells.flatMap((cell) => columnTitled(cell, columns) ?? []);
  const holdsAddress = cells.some((cell) => addressInCell.exec(cell)?.index === 0);
  return titled.some(namesNode) && !holdsAddress ? titled.length : 0;
}

/** The header is the first row with two known titles, or else the widest with one. */
export function findHeader(text: string, columns: readonly CsvColumn[]): SheetLayout {
  const start = text.split('\n', searchedLines).join('\n');
  const rows = delimiters
    .flatMap((delimiter) =>
      [...splitRows(start, delimiter)].map((header) => ({
        delimiter,
        header,
        titles: countTitles(header, columns),
      })),
    )
    .sort((a, b) => a.header.line - b.header.line || b.titles - a.titles);
  const byWidth = rows.toSorted((a, b) => b.header.cells.length - a.header.cells.length);
  const found = rows.find(({ titles }) => titles > 1) ?? byWidth.find(({ titles }) => titles > 0);
  if (found) return found;
  const { delimiter = ',', header } = byWidth[0] ?? {};
  const isWords =
    header && header.cells.length > 1 && !header.cells.some((cell) => /\d/.test(cell) || roleNamed(cell));
  return { delimiter, header: isWords ? header : undefined };
}
