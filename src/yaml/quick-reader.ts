import { readBlockScalar } from './block-scalar';
import { yamlLimits } from './limits';
import { tryPlainScalar } from './scalar-tags';
import type { SourceEntry, SourceList, SourceMapping, SourceNode, SourceScalar } from './source';

/**
 * Reads the ordinary block style, in which nearly all class files are written, many times faster than the
 * `yaml` package. Undefined for anything else, mistakes included, which is left to the full reader.
 * Both throw a RangeError for a text that is too large.
 */
export function readQuickly(text: string): { root: SourceNode | undefined } | undefined {
  if (unusualCharacter.test(text.startsWith('\ufeff') ? text.slice(1) : text)) return undefined;
  try {
    return { root: new QuickReader(text).document() };
  } catch (thrown) {
    if (thrown === unusual) return undefined;
    throw thrown;
  }
}

const unusual = new Error('The text is outside the ordinary block style.');
const unusualCharacter = /[^\n\r -~\xa0-\u2027\u202a-\ufefe]|\r(?!\n)/;
const opening = /\ufeff?(?:(?: *(?:#.*)?\r?\n)*--- *\r?\n)?/y;
const singleQuoted = /'[^'\r\n]*(?:''[^'\r\n]*)*'/y;
const doubleQuoted = /"[^"\\\r\n]*(?:\\["\\nt][^"\\\r\n]*)*"/y;
const flowWord = /[\w./][\w./@=+-]*/y;
const indicators = new Set(Array.from('?:,[]{}#&*!|>%@`', (char) => char.charCodeAt(0)));
const [lineFeed, carriageReturn, space, hash, dash, colon] = [10, 13, 32, 35, 45, 58];
/** Past this length YAML no longer takes text for a key. */
const longestKey = 1000;

/** Its arrays are copied once they are complete, since one that has grown is mostly spare room. */
class QuickReader {
  private position = 0;
  /** The column of `position` when it was moved to a new node; -1 at the end of the text. */
  private indent = 0;
  private depth = 0;
  private values = 0;

  constructor(private readonly text: string) {}

  document(): SourceNode | undefined {
    const opened = this.match(opening);
    this.toContent(opened.length);
    if (this.indent < 0 && opened.length <= 1) return undefined;
    if (this.indent < 0) throw unusual;
    const root = this.node(-1);
    if (this.indent >= 0) throw unusual;
    return root;
  }

  private node(parentIndent: number): SourceNode {
    if (this.isDash()) return this.list();
    const first = this.inline(parentIndent);
    return this.isKey(first) ? this.mapping(first) : this.endLine(first);
  }

  private mapping(firstKey: SourceNode): SourceMapping {
    const { indent } = this;
    const entries: SourceEntry[] = [];
    if (++this.depth >= yamlLimits.nesting) throw unusual;
    for (let key = firstKey; ;) {
      const value = this.valueAfter(indent, true);
      entries.push({ key, value });
      if (this.indent < indent) {
        this.depth--;
        return {
          kind: 'mapping',
          start: firstKey.start,
          end: value.end,
          flow: false,
          entries: entries.slice(),
        };
      }
      if (this.indent > indent) throw unusual;
      key = this.scalar();
      if (!this.isKey(key)) throw unusual;
    }
  }

  private list(): SourceList {
    const { indent, position: start } = this;
    const items: SourceNode[] = [];
    if (++this.depth >= yamlLimits.nesting) throw unusual;
    for (;;) {
      const item = this.valueAfter(indent, false);
      items.push(item);
      if (this.indent > indent) throw unusual;
      if (this.indent < indent || !this.isDash()) {
        this.depth--;
        return { kind: 'list', start, end: item.end, flow: false, items: items.slice() };
      }
    }
  }

  /** What follows the colon or the dash at `position`. */
  private valueAfter(indent: number, isEntry: boolean): SourceNode {
    this.countValue();
    const point = ++this.position;
    if (!this.isLineEnd(this.skipSpaces())) {
      if (isEntry) return this.endLine(this.inline(indent));
      this.indent = indent + 1 + this.position - point;
      return this.node(indent);
    }
    this.toNextLine();
    if (this.indent > indent || (isEntry && this.indent === indent && this.isDash()))
      return this.node(indent);
    return { kind: 'scalar', start: point, end: point, value: null, style: 'empty' };
  }

  private inline(parentIndent: number): SourceNode {
    const start = this.position;
    const first = this.text[start];
    if (first === '[') return this.flowList();
    if (first === '{' && this.text[start + 1] === '}') {
      this.position += 2;
      return { kind: 'mapping', start, end: this.position, flow: true, entries: [] };
    }
    if (first !== '|' && first !== '>') return this.scalar();
    const block = readBlockScalar(this.text, start, parentIndent);
    if (!block || parentIndent < 0) throw unusual;
    this.toContent(block.next);
    return block.scalar;
  }

  private flowList(): SourceList {
    const start = this.position++;
    const items: SourceNode[] = [];
    for (this.skipSpaces(); this.text[this.position] !== ']'; this.skipSpaces()) {
      this.countValue();
      items.push(this.quoted() ?? this.plain(this.position + this.match(flowWord).length));
      this.skipSpaces();
      if (this.text[this.position] === ',') this.position++;
      else if (this.text[this.position] !== ']') throw unusual;
    }
    return { kind: 'list', start, end: ++this.position, flow: true, items: items.slice() };
  }

  private scalar(): SourceScalar {
    const { text, position } = this;
    if (indicators.has(text.charCodeAt(position)) || this.isDash()) throw unusual;
    const quoted = this.quoted();
    if (quoted) return quoted;
    let end = position;
    for (let at = position; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === space) continue;
      if (code < space || (code === hash && end < at) || (code === colon && this.isBlank(at + 1))) break;
      end = at + 1;
    }
    return this.plain(end);
  }

  private plain(end: number): SourceScalar {
    const start = this.position;
    const value = tryPlainScalar(this.text.slice(start, end));
    if (value === undefined) throw unusual;
    this.position = end;
    return { kind: 'scalar', start, end, value, style: 'plain' };
  }

  private quoted(): SourceScalar | undefined {
    const start = this.position;
    const quote = this.text[start];
    if (quote !== "'" && quote !== '"') return undefined;
    const source = this.match(quote === "'" ? singleQuoted : doubleQuoted);
    const value = quote === "'" ? source.slice(1, -1).replaceAll("''", "'") : (JSON.parse(source) as string);
    this.position += source.length;
    return { kind: 'scalar', start, end: this.position, value, style: quote === "'" ? 'single' : 'double' };
  }

  private countValue(): void {
    if (++this.values <= yamlLimits.values) return;
    throw new RangeError(`it holds more than ${yamlLimits.values.toLocaleString('en')} values`);
  }

  private match(form: RegExp): string {
    form.lastIndex = this.position;
    const found = form.exec(this.text);
    if (!found) throw unusual;
    return found[0];
  }

  private endLine(node: SourceNode): SourceNode {
    if (node.kind === 'scalar' && node.style === 'block') return node;
    if (!this.isLineEnd(this.skipSpaces())) throw unusual;
    this.toNextLine();
    return node;
  }

  private toNextLine(): void {
    this.toContent(this.text.indexOf('\n', this.position) + 1 || this.text.length);
  }

  /** Moves past blank lines and comments, from the start of a line. */
  private toContent(from: number): void {
    const { text } = this;
    for (let line = from; line < text.length; line = text.indexOf('\n', this.position) + 1 || text.length) {
      this.position = line;
      if (this.isLineEnd(this.skipSpaces())) continue;
      this.indent = this.position - line;
      if (this.indent === 0 && (text.startsWith('---', line) || text.startsWith('...', line))) throw unusual;
      return;
    }
    this.position = text.length;
    this.indent = -1;
  }

  private skipSpaces(): number {
    const { text } = this;
    let at = this.position;
    while (at < text.length && text.charCodeAt(at) === space) at++;
    this.position = at;
    return at < text.length ? text.charCodeAt(at) : lineFeed;
  }

  private isKey(node: SourceNode): boolean {
    const isShort = node.kind === 'scalar' && node.style !== 'block' && node.end - node.start < longestKey;
    return isShort && this.text[this.position] === ':' && this.isBlank(this.position + 1);
  }

  private isDash(): boolean {
    return this.text.charCodeAt(this.position) === dash && this.isBlank(this.position + 1);
  }

  private isBlank(at: number): boolean {
    return at >= this.text.length || this.text.charCodeAt(at) <= space;
  }

  private isLineEnd(code: number): boolean {
    return code === lineFeed || code === carriageReturn || code === hash;
  }
}
