import { Refusal } from '../../edit/outcome';

export interface TextRow {
  /** The line of the file on which the row starts. */
  readonly line: number;
  /** Less the empty ones at the end. */
  readonly cells: readonly string[];
  /** How many cells there are with those. */
  readonly width: number;
  /** The lines after the first, where a quoted cell runs over several. */
  readonly furtherLines: readonly string[];
  readonly hasOpenQuote: boolean;
}

const mostRows = 100_000;
const mostColumns = 1000;
const mostCells = 1_000_000;

/** Spreadsheets leave spaces that cannot be seen, and keep a cell as text by `'x` or `="x"`. */
function clean(cell: string): string {
  return cell
    .normalize('NFKC')
    .replace(/[\u200b-\u200f\u2060\ufeff]/g, '')
    .trim()
    .replace(/^=?"(.+)"$|^'(?!')(.*)/s, '$1$2')
    .trim();
}

/**
 * The rows that are not blank. A CSV library takes every quotation mark at the start of a cell to open it,
 * and so swallows the rows after a ditto mark or a stray one. Here a mark opens a cell only if another closes it.
 */
export function* splitRows(text: string, delimiter: string): Generator<TextRow> {
  const end = `(?=[${delimiter}\\n]|$)`;
  const quotedCell = new RegExp(` *"([^"]*(?:""[^"]*){0,1000})" *${end}`, 'y');
  const plainCell = new RegExp(`[^${delimiter}\\n]*`, 'y');
  // Not so a name on a line of its own, as an older NetBox writes it.
  const twoDittos = new RegExp(
    `^(?!\\s*[^\\s${delimiter}][^${delimiter}\\n]*\\s*$)(?= *[${delimiter}\\n]).*[${delimiter}\\n] *$`,
    's',
  );
  let [at, line, rowCount, cellCount] = [0, 1, 0, 0];
  while (at < text.length) {
    const [start, cells] = [at, [] as string[]];
    let [width, hasOpenQuote] = [0, false];
    do {
      quotedCell.lastIndex = plainCell.lastIndex = at;
      const [quoted, inner] = quotedCell.exec(text) ?? [];
      const isQuoted = quoted !== undefined && inner !== undefined && !twoDittos.test(inner);
      const written = isQuoted ? quoted : (plainCell.exec(text)?.[0] ?? '');
      const cell = written && clean(isQuoted ? inner.replaceAll('""', '"') : written);
      hasOpenQuote ||= !isQuoted && /^"[^"]+$/.test(cell);
      if (cell && width >= mostColumns) throw new Refusal(`Line ${line} has more than ${mostColumns} cells.`);
      if (cell) cells.push(...Array<string>(width - cells.length).fill(''), cell);
      width++;
      at += written.length;
    } while (text[at++] === delimiter);
    const furtherLines = text
      .slice(start, at - 1)
      .split('\n')
      .slice(1);
    if (cells.length > 0 && (++rowCount > mostRows || (cellCount += cells.length) > mostCells))
      throw new Refusal('A table may have at most 100,000 rows and a million cells.');
    if (cells.length > 0) yield { line, cells, width, furtherLines, hasOpenQuote };
    line += 1 + furtherLines.length;
  }
}
