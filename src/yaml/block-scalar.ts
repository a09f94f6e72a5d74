import type { SourceScalar } from './source';

export interface BlockScalar {
  readonly scalar: SourceScalar;
  /** The start of the first line that is not part of it. */
  readonly next: number;
}

const headerForm = /[|>](?:([+-])([1-9])?|([1-9])([+-])?)?(?=[ \t]*(?:#[^\r\n]*)?(\r?\n|$))/y;
const lineForm = /( *)([^\r\n]*)(\r?\n|$)/y;

/**
 * The `|` or `>` scalar at `start`, or undefined where it is malformed. The `yaml` package differs from
 * PyYAML at the end of a file and on lines of spaces, so both of our readers take the value from here.
 */
export function readBlockScalar(text: string, start: number, parentIndent: number): BlockScalar | undefined {
  headerForm.lastIndex = start;
  const header = headerForm.exec(text);
  if (!header) return undefined;
  const chomping = header[1] ?? header[4];
  const stated = header[2] ?? header[3];
  const isFolded = text[start] === '>';

  let indent = stated ? Math.max(parentIndent, 0) + Number(stated) : undefined;
  let widestBlank = Math.max(parentIndent + 1, 1);
  let end = headerForm.lastIndex;
  let next = header[5] ? text.indexOf('\n', end) + 1 : text.length;
  let value = '';
  let lastBreak = '';
  let blankLines = '';
  let wasIndented = false;

  while (next < text.length) {
    lineForm.lastIndex = next;
    const [line = '', { length: spaces } = '', rest = '', lineBreak = ''] = lineForm.exec(text) ?? [];
    if (line === '' || (rest.startsWith('\t') && spaces < (indent ?? Infinity))) return undefined;
    if (rest === '' && spaces <= (indent ?? Infinity)) {
      widestBlank = Math.max(widestBlank, spaces);
      if (lineBreak) blankLines += '\n';
    } else {
      indent ??= Math.max(widestBlank, spaces);
      if (spaces < indent) break;
      const isIndented = spaces > indent || rest.startsWith('\t');
      const joins = isFolded && lastBreak !== '' && !wasIndented && !isIndented;
      value += (joins ? blankLines || ' ' : lastBreak + blankLines) + ' '.repeat(spaces - indent) + rest;
      end = next + spaces + rest.length;
      lastBreak = lineBreak && '\n';
      blankLines = '';
      wasIndented = isIndented;
    }
    next += line.length;
  }

  if (chomping !== '-') value += lastBreak;
  if (chomping === '+') value += blankLines;
  return { scalar: { kind: 'scalar', start, end, value, style: 'block' }, next };
}
