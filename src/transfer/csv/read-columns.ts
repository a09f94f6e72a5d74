import { quoted } from '../../edit/names';
import { columnTitled, type CsvColumn, foreignReason, namesNode } from './columns';
import { question, skip, type TableAnswers, type TableColumn, type TableRow } from './table';

/** What each column is by its title, or by the user's word. One that is neither has no verdict yet. */
export function nameColumns(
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
export function judgeColumns(
  columns: readonly TableColumn[],
  known: readonly CsvColumn[],
  rows: readonly TableRow[],
): TableColumn[] {
  const nodes = rows.filter(({ unread }) => unread?.action !== 'skip');
  const hasNames = columns.some(({ readAs }) => namesNode(readAs));
  return columns.flatMap((column, index) => {
    const filled = nodes.filter(({ cells }) => cells[index]);
    const sample = (filled.find(({ unread }) => !unread) ?? filled[0])?.cells[index];
    if (column.readAs || column.unread) return { ...column, sample };
    if (!column.title && !sample) return [];
    const foreign = foreignReason(column.title);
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
