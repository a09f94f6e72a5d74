import { defaultLayout, type Indentation, indented } from '../print';
import type { Range, SourceNode, YamlDocument } from '../source';
import { EditedMapping } from './edit-value';
import { YamlEditError } from './yaml-edit';

interface Splice extends Range {
  readonly text: string;
}

/** A file's text, how it is laid out, and the splices to be made in it. */
export class SourceText {
  /** Always ends in a line break, so that the last line is like any other. */
  readonly text: string;
  readonly layout: Indentation;
  readonly lineBreak: string;
  readonly splices: Splice[] = [];
  private readonly lacksFinalBreak: boolean;

  constructor({ text, root }: YamlDocument) {
    this.lineBreak = /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
    this.lacksFinalBreak = !/(^\ufeff?|[\r\n])$/.test(text);
    this.text = this.lacksFinalBreak ? text + this.lineBreak : text;
    this.layout = {
      indent: this.indentOf(root, 'mapping') ?? defaultLayout.indent,
      listIndent: this.indentOf(root, 'list') ?? defaultLayout.listIndent,
      commentOn: (mapping, key) => (mapping instanceof EditedMapping ? mapping.comments.get(key) : undefined),
    };
  }

  /** By how much the file's last block of this kind is set in from its key. */
  private indentOf(node: SourceNode | undefined, kind: 'mapping' | 'list'): number | undefined {
    if (node?.kind !== 'mapping' || node.flow) return undefined;
    for (const { key, value } of node.entries.toReversed()) {
      const found =
        value.kind === kind && !value.flow
          ? this.column(value.start) - this.column(key.start)
          : this.indentOf(value, kind);
      if (found !== undefined && found >= 0) return found;
    }
    return undefined;
  }

  lineStart(offset: number): number {
    let start = offset;
    while (start > 0 && !'\r\n'.includes(this.text.charAt(start - 1))) start--;
    return start === 0 && this.text.startsWith('\ufeff') ? 1 : start;
  }

  column(offset: number): number {
    return offset - this.lineStart(offset);
  }

  startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === '';
  }

  /** Where a sticky pattern that is tried at an offset ends. */
  skip(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset;
    if (!pattern.test(this.text))
      throw new YamlEditError('This YAML syntax cannot be edited in place.', offset);
    return pattern.lastIndex;
  }

  nextLine(offset: number): number {
    return this.skip(/[^\r\n]*(\r\n|\n|\r|$)/y, offset);
  }

  /** The start of the line after an entry, and after the comments that are set in under it. */
  below(end: number, column: number): number {
    let offset = this.nextLine(end);
    for (;;) {
      const mark = this.skip(/ */y, offset);
      if (this.text[mark] !== '#' || mark - offset <= column) return offset;
      offset = this.nextLine(mark);
    }
  }

  /** The start of the comment lines directly above an offset's line, or else of that line. */
  commentAbove(offset: number): number {
    let start = this.lineStart(offset);
    while (start > 1) {
      const previous = this.lineStart(start - (this.text.startsWith('\r\n', start - 2) ? 2 : 1));
      if (!/^\s*#/.test(this.text.slice(previous, start))) break;
      start = previous;
    }
    return start;
  }

  replace(start: number, end: number, text: string): void {
    this.splices.push({ start, end, text });
  }

  insertLines(offset: number, lines: readonly string[], column: number): void {
    const text = indented(lines, column).map((line) => line + this.lineBreak);
    this.replace(offset, offset, text.join(''));
  }

  /** Splices at one offset keep the order in which they were made, insertions first. */
  result(): string {
    let result = '';
    let done = 0;
    for (const { start, end, text } of this.splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.text.slice(done, Math.max(done, start)) + text;
      done = Math.max(done, end);
    }
    result += this.text.slice(done);
    return this.lacksFinalBreak ? result.replace(/(\r\n|\n|\r)$/, '') : result;
  }
}
