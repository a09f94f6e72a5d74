import { quoted } from '../../edit/names';
import { Refusal } from '../../edit/outcome';
import { baseNetwork } from '../../project/network-names';
import { addressInCell, columnTitled, type CsvColumn, headerOf, namesNode, roleNamed } from './columns';
import { countTitles, type SheetLayout } from './find-header';
import type { TextRow } from './split-rows';
import {
  error,
  type FindNode,
  question,
  seriesOf,
  skip,
  type TableAnswers,
  type TableColumn,
  type TableRow,
  type Unread,
} from './table';

interface Sheet extends SheetLayout {
  readonly known: readonly CsvColumn[];
  readonly columns: readonly TableColumn[];
  readonly answers: TableAnswers['rows'];
  readonly findNode: FindNode;
}

type Row = TextRow & TableRow & { readonly hasAddress: boolean; readonly hasFacts: boolean };

const nameLike = /^[a-z\d][\w.-]*$/i;
const total = /^((sub|grand)[ -]?)?(totals?|sum|summe|gesamt|count)($|[ :])/;
const place =
  /^(rack|row|hall|room|cabinet|cage|chassis|pod|zone|site|dc|floor|section)([ _-]\w{1,4}|[a-z]?\d*)$/;
const equipment = /^(gateway|gw|router|switch|firewall|pdu|ups|vip|netmask|subnet|dns)[ _-]?\d*$/;
/** Roles in a list of all that stands in a rack, such as NetBox's. */
const anyMachine = /^(servers?|bare[ _-]?metal|host)$/;
const otherDevice =
  /\b(switch|router|firewall|pdu|ups|spine|leaf|tor|patch[ _-]panel|console[ _-]server|access[ _-]point)\b/;

function readCells(row: TextRow, key: string, { columns, known, answers }: Sheet): Row {
  const values: Record<string, string> = {};
  columns.forEach(({ readAs }, index) => {
    const cell = row.cells[index] ?? '';
    if (readAs) values[readAs.name] = readAs.keepsCase ? cell : cell.toLowerCase();
  });
  // A column such as NetBox's IP Address holds either family.
  for (const { name, network, holds } of known) {
    const plain = network && headerOf(baseNetwork(network));
    if (!plain || plain === name || values[name] || !holds?.test(values[plain] ?? '')) continue;
    values[name] = values[plain] ?? '';
    values[plain] = '';
  }
  if (anyMachine.test(values.role ?? '')) values.role = '';
  const answer = answers?.[key];
  const isConfirmed = answer !== undefined && answer !== 'skip';
  if (isConfirmed) values.role = answer;
  const [name = '', full = name] = [values.hostname, values.fqdn].filter(Boolean) as string[];
  const split = (text: string): string[] =>
    (addressInCell.exec(text)?.index !== 0 && /^([^.]+)\.([\w.-]+?)\.?$/.exec(text)?.slice(1)) || [text];
  const [hostname = '', ownDomain] = split(name);
  const [first, domain = ownDomain] = split(full);
  const agrees = hostname === first && (ownDomain ?? domain) === domain;
  const hasAddress = known.some(({ name, network }) => network && addressInCell.test(values[name] ?? ''));
  return {
    ...row,
    ...{ key, hostname, domain, values, isConfirmed, hasAddress },
    hasFacts: hasAddress || roleNamed(values.role) !== undefined,
    unread: agrees ? undefined : error(`The hostname ${quoted(name)} and the fqdn ${quoted(full)} differ.`),
  };
}

/** Two stray quotation marks make one cell of all that lies between them. */
function swallowedRow({ line, furtherLines }: TextRow, sheet: Sheet): Unread | undefined {
  const nameIndex = sheet.columns.findIndex(({ readAs }) => namesNode(readAs));
  const index = furtherLines.findIndex((text) => {
    const cells = text.split(sheet.delimiter).map((cell) => cell.replaceAll('"', '').trim());
    const name = cells[nameIndex] ?? '';
    const fits = sheet.columns.some(({ readAs }, at) => readAs?.holds?.test(cells[at] ?? ''));
    return nameLike.test(name) && (fits || /^[a-z].*\d/i.test(name)) && cells.length > 1;
  });
  if (index < 0) return undefined;
  return question(
    `Quotation marks make line ${line + index + 1} part of a cell of this row, but it looks like a node. Remove the marks, or the line break.`,
  );
}

/** Tells the rows of nodes from titles, comments, totals and headings. Where it cannot, it asks. */
export function judgeRows(lines: readonly TextRow[], sheet: Sheet): TableRow[] {
  const { header, known, findNode } = sheet;
  const inHeader = header && swallowedRow(header, sheet);
  if (inHeader) throw new Refusal(`Line ${header.line}: ${inHeader.reason}`);
  const seen = new Map<string, number>();
  const rows = lines.map((row) => {
    const text = JSON.stringify(row.cells);
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return readCells(row, `${text}${seen.get(text)}`, sheet);
  });
  const isAbove = (row: Row): boolean => row.line < (header?.line ?? 0);
  const named = rows.filter((row) => !isAbove(row) && nameLike.test(row.hostname));
  const certain = named.filter((row) => row.hasFacts);
  const series = new Set(certain.map(({ hostname }) => seriesOf(hostname)));
  const areNamesNumbered = named.some(({ hostname }) => /\d/.test(hostname));
  const isNumberedByHash = (certain.length > 0 ? certain : named).every(({ cells }) =>
    /^# ?\d+$/.test(cells[0] ?? ''),
  );
  const meaningOf = ({ cells }: TextRow): string =>
    cells.map((cell) => columnTitled(cell, known)?.name ?? cell.toLowerCase()).join();
  const headerMeaning = header && meaningOf(header);
  let otherHeader: number | undefined;

  /** `#3` may number a slot, and `#REF!` is a formula that failed. */
  function comment({ cells: [first = ''], hostname, hasFacts }: Row): Unread | undefined {
    const hasName = nameLike.test(hostname);
    if (hasName && isNumberedByHash) return undefined;
    const mayBeNode = /^#( ?\d+(?![\d.])|N\/A|[A-Z]+[!?]$)/.test(first)
      ? hasName || hasFacts
      : !sheet.columns[0]?.readAs && hasName && (hasFacts || /\d/.test(hostname));
    return mayBeNode
      ? question(
          `This row starts with ${quoted(first)}, and may be a node or a comment. Remove the # or the row.`,
        )
      : skip('A comment.');
  }

  function heading(row: Row): Unread | undefined {
    const { hostname, hasFacts, hasAddress, cells, values } = row;
    if (!hasFacts && [hostname, cells.find(Boolean) ?? ''].some((cell) => total.test(cell.toLowerCase())))
      return skip('A total.');
    if (!hostname)
      return hasFacts || cells.filter(Boolean).length > 1 ? undefined : skip('A heading or a note.');
    if (equipment.test(hostname) && !values.role)
      return question(`${quoted(hostname)} may not be a node. Give it a role, or put # before it.`);
    const isUnlikeOthers =
      !series.has(seriesOf(hostname)) &&
      (/\d/.test(hostname)
        ? certain.length > 0 &&
          cells.some((cell) => /^[A-Z]\d+$/.test(cell) && cell.toLowerCase() === hostname)
        : certain.length > 0 || areNamesNumbered);
    const mayBeHeading = hasFacts
      ? !hasAddress && total.test(hostname)
      : isUnlikeOthers || place.test(hostname) || hostname.includes(' ');
    return mayBeHeading
      ? question(
          `${quoted(hostname)} may be a heading. Put # before it, or give the node a role or an address.`,
        )
      : undefined;
  }

  function guess(row: Row): Unread | undefined {
    const text = row.cells.join('');
    if (!/[\p{L}\p{N}]/u.test(text) || text.startsWith('```')) return skip('A ruled line.');
    if (isAbove(row)) {
      return row.hasFacts && nameLike.test(row.hostname)
        ? question('This row is above the header, but looks like a node. Move it, or put # before it.')
        : skip('Above the header.');
    }
    if (otherDevice.test(row.values.role ?? '')) return skip('Its role is not that of a node.');
    const titles = row.hasFacts ? 0 : countTitles(row, known);
    if (titles > 0 && meaningOf(row) === headerMeaning) {
      otherHeader = undefined;
      return skip('The header again.');
    }
    if (/^(#|\/\/)/.test(row.cells[0] ?? '')) return comment(row);
    if (titles > 1) {
      otherHeader = row.line;
      return question('This header differs from the first. Give both tables the same columns.');
    }
    return findNode(row.hostname) ? undefined : heading(row);
  }

  function fault(row: Row): Unread | undefined {
    if (otherHeader) return error(`This row is under another header, on line ${otherHeader}.`);
    if (row.hasOpenQuote) return error('A quotation mark here is not closed.');
    if (header && row.cells.length > header.width)
      return error(`This row has ${row.cells.length} cells, and the header has ${header.width}.`);
    return row.hostname ? row.unread : error('This row has no hostname.');
  }

  return rows.map((row) => {
    if (sheet.answers?.[row.key] === 'skip') return { ...row, unread: skip('You left it out.') };
    const guessed = row.isConfirmed ? undefined : (swallowedRow(row, sheet) ?? guess(row));
    return { ...row, unread: guessed ?? fault(row) };
  });
}
