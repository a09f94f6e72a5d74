import { tryPlainScalar } from './scalar-tags';
import { Float, isList, isMapping, type Mapping, type Scalar, Timestamp, type Value } from './value';

export interface Indentation {
  /** Spaces by which a mapping is set in from its key. */
  readonly indent: number;
  /** Spaces by which a list's dashes are set in from its key. */
  readonly listIndent: number;
  /** The comment to write above an entry. */
  readonly commentOn?: (mapping: Mapping, key: Scalar) => string | undefined;
}

export const defaultLayout: Indentation = { indent: 2, listIndent: 0 };

// What PyYAML refuses in a file, or takes for a line break or a byte order mark.
const unprintable = /[^\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/gu;
const notPlain = /^$|^[\s?:,[\]{}#&*!|>'"%@`]|^-(\s|$)|^(---|\.\.\.)|:(\s|$)|\s#|\s$/;
const notPlainInFlow = /[,?:[\]{}]/;
const shortEscapes: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export interface ScalarStyle {
  readonly inFlow?: boolean;
  readonly quotes?: 'single' | 'double';
}

/** One line that PyYAML reads back as the same value, of the same type. */
export function printScalar(value: Scalar, style: ScalarStyle = {}): string {
  if (typeof value === 'string') return printText(value, style);
  if (value instanceof Float) return printFloat(value.value);
  return value instanceof Timestamp ? value.text : String(value);
}

function printText(text: string, { inFlow, quotes }: ScalarStyle): string {
  if (quotes === 'double' || text.search(unprintable) >= 0) {
    const escape = (character: string): string =>
      shortEscapes[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return `"${text.replace(/["\\]/g, '\\$&').replace(unprintable, escape)}"`;
  }
  const isPlain = !quotes && !notPlain.test(text) && !(inFlow && notPlainInFlow.test(text));
  return isPlain && tryPlainScalar(text) === text ? text : `'${text.replaceAll("'", "''")}'`;
}

function printFloat(number: number): string {
  if (Number.isNaN(number)) return '.nan';
  if (!Number.isFinite(number)) return number > 0 ? '.inf' : '-.inf';
  if (Object.is(number, -0)) return '-0.0';
  // PyYAML wants a point in every float, with an exponent too.
  return String(number).replace(/^-?\d+(?=e|$)/, '$&.0');
}

/** A value on one line, with brackets and braces. */
export function printFlow(value: Value, inFlow = false): string {
  if (isList(value)) return `[${value.map((item) => printFlow(item, true)).join(', ')}]`;
  if (!isMapping(value)) return printScalar(value, { inFlow });
  return `{${[...value].map(([key, item]) => printFlowEntry(key, item)).join(', ')}}`;
}

export function printFlowEntry(key: Scalar, value: Value): string {
  return `${printFlow(key, true)}: ${printFlow(value, true)}`;
}

/** Whether a value is written on lines of its own. */
export function isBlock(value: Value): boolean {
  return isList(value) ? value.length > 0 : isMapping(value) && value.size > 0;
}

export function indented(lines: readonly string[], spaces: number): string[] {
  const margin = ' '.repeat(spaces);
  return lines.map((line) => (line ? margin + line : line));
}

export function commentLines(comment: string | undefined): string[] {
  if (comment === undefined) return [];
  return comment.split('\n').map((line) => (line ? `# ${line.replace(unprintable, ' ')}` : ''));
}

export function valueLines(value: Value, layout: Indentation): string[] {
  if (!isBlock(value)) return [printFlow(value)];
  if (isList(value)) return value.flatMap((item) => itemLines(item, layout));
  const mapping = value as Mapping;
  return [...mapping].flatMap(([key, item]) => [
    ...commentLines(layout.commentOn?.(mapping, key)),
    ...entryLines(key, item, layout),
  ]);
}

/** The lines of a block that stands under a key. */
export function childLines(value: Value, layout: Indentation): string[] {
  return indented(valueLines(value, layout), isList(value) ? layout.listIndent : layout.indent);
}

export function entryLines(key: Scalar, value: Value, layout: Indentation): string[] {
  const head = `${printScalar(key)}:`;
  return isBlock(value) ? [head, ...childLines(value, layout)] : [`${head} ${printFlow(value)}`];
}

export function itemLines(value: Value, layout: Indentation): string[] {
  const [first, ...rest] = valueLines(value, layout);
  return [`- ${first}`.trimEnd(), ...indented(rest, 2)];
}

/** A whole document in block style, as MCP models are written. */
export function printYaml(value: Value, layout: Indentation = defaultLayout): string {
  return `${valueLines(value, layout).join('\n')}\n`;
}
