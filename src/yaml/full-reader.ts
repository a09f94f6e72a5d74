import {
  CST,
  isAlias,
  isMap,
  isScalar,
  type Alias,
  type Pair,
  type ParsedNode,
  type Scalar as Text,
} from 'yaml';
import { readBlockScalar } from './block-scalar';
import { characterErrors, type LooseRanges } from './character-errors';
import { composeDocument } from './compose-document';
import { pythonStr } from './python';
import { readTaggedScalar, tryPlainScalar } from './scalar-tags';
import type { Range, SourceEntry, SourceNode, SourceScalar, YamlError } from './source';
import type { Scalar } from './value';

/** Reads any YAML with the `yaml` package, and holds the result to PyYAML's rules. */
export function readFully(original: string): {
  root: SourceNode | undefined;
  errors: YamlError[];
  slowTokens: number;
} {
  // Line breaks to Python, and not to the package. Offsets stay as they are.
  const text = original.replace(/\r(?!\n)|\x85/g, '\n');
  const { parsed, errors, slowTokens } = composeDocument(text);
  const reader = new FullReader(text, errors);
  const root = parsed?.contents ? reader.node(parsed.contents, { indent: -1, inFlow: false }) : undefined;
  // A tab explains the errors that follow from it, so it goes first.
  const all = [...characterErrors(text, reader.loose), ...errors.map((error) => reader.atOpening(error))];
  const isEmpty = root?.kind === 'scalar' && root.style === 'empty';
  return { root: isEmpty ? undefined : root, errors: all, slowTokens };
}

interface Around {
  /** The column of the enclosing block. */
  readonly indent: number;
  readonly inFlow: boolean;
}

const standardTag = 'tag:yaml.org,2002:';
const quotedStyles = { QUOTE_SINGLE: 'single', QUOTE_DOUBLE: 'double' } as const;

class FullReader {
  readonly loose: LooseRanges = { tabs: [], quoted: [] };
  private readonly quotes: number[] = [];
  private readonly brackets: number[] = [];
  /** Undefined while the anchored node is still being read. */
  private readonly anchors = new Map<string, SourceNode | undefined>();

  constructor(
    private readonly text: string,
    private readonly errors: YamlError[],
  ) {}

  /** The package reports a missing quote or bracket where it gave up, which may be lines further on. */
  atOpening(error: YamlError): YamlError {
    if (!error.code.startsWith('unclosed-')) return error;
    const openings = error.code === 'unclosed-quote' ? this.quotes : this.brackets;
    const start = openings.findLast((offset) => offset < error.start) ?? error.start;
    return { ...error, start, end: start + 1 };
  }

  node(node: ParsedNode, around: Around, isKey = false): SourceNode {
    const range = { start: node.range[0], end: node.range[1] };
    if (isAlias(node)) return this.alias(node, range);
    const { anchor } = node;
    if (anchor !== undefined) {
      if (!/^[\w-]+$/.test(anchor)) {
        this.fail(range, 'bad-anchor', `The anchor &${anchor} may hold only letters, digits, "-" and "_".`);
      }
      if (this.anchors.has(anchor)) this.fail(range, 'bad-anchor', `The anchor &${anchor} is defined twice.`);
      this.anchors.set(anchor, undefined);
    }
    const read = isScalar(node)
      ? this.scalar(node, range, around, isKey)
      : this.collection(node, range, around);
    if (anchor !== undefined) this.anchors.set(anchor, read);
    return read;
  }

  private alias({ source }: Alias, range: Range): SourceNode {
    const target = this.anchors.get(source);
    if (target) return { kind: 'alias', ...range, target };
    const reason = this.anchors.has(source) ? 'is inside its own anchor' : 'has no anchor before it';
    this.fail(range, 'bad-alias', `The alias *${source} ${reason}. Quote it if it is text.`);
    return { kind: 'scalar', ...range, value: `*${source}`, style: 'plain' };
  }

  private collection(node: Exclude<ParsedNode, Alias | Text>, range: Range, around: Around): SourceNode {
    const flow = around.inFlow || node.flow === true;
    if (node.tag && node.tag !== '!' && node.tag !== standardTag + (isMap(node) ? 'map' : 'seq')) {
      this.failTag(range, node.tag);
    }
    if (flow && !around.inFlow) {
      this.loose.tabs.push(range);
      this.brackets.push(range.start);
    }
    const inner = { indent: flow ? around.indent : this.indentAt(range.start, isMap(node)), inFlow: flow };
    const endAt = (last: Range | undefined): number => (flow ? range.end : (last ?? range).end);
    if (isMap(node)) {
      const entries = node.items.map((pair) => this.entry(pair, inner));
      return { kind: 'mapping', start: range.start, end: endAt(entries.at(-1)?.value), flow, entries };
    }
    const items = node.items.map((item) => this.node(item, inner));
    return { kind: 'list', start: range.start, end: endAt(items.at(-1)), flow, items };
  }

  private entry(pair: Pair<ParsedNode, ParsedNode | null>, around: Around): SourceEntry {
    const key = this.node(pair.key, around, true);
    const isBare = key.start === key.end && !pair.key.anchor && !pair.key.tag;
    if (isBare && this.text[key.start - 1] !== '?') this.fail(key, 'missing-key', 'A key is missing here.');
    if (around.inFlow && pair.value && /^[^:#]*\n/.test(this.text.slice(key.start, pair.value.range[0]))) {
      this.fail(key, 'multiline-implicit-key', 'A key must be on one line. Check for a missing comma.');
    }
    return { key, value: pair.value ? this.node(pair.value, around) : emptyAt(key.end) };
  }

  private scalar(node: Text.Parsed, range: Range, around: Around, isKey: boolean): SourceScalar {
    const { type, source } = node;
    if (type === 'BLOCK_FOLDED' || type === 'BLOCK_LITERAL') {
      const block = readBlockScalar(this.text, range.start, around.indent);
      const isCutShort = block && /^\s*[^\s#]/m.test(this.text.slice(block.next, range.end));
      if (!block || isCutShort) this.fail(range, 'bad-indent', 'This block of text is not evenly indented.');
      const scalar = block?.scalar ?? { kind: 'scalar', ...range, value: source, style: 'block' };
      this.loose.tabs.push(scalar);
      return { ...scalar, value: this.typed(pythonStr(scalar.value), node.tag, false, range) };
    }
    if (type === 'QUOTE_SINGLE' || type === 'QUOTE_DOUBLE') {
      this.quotes.push(range.start);
      if (!isKey) this.loose.quoted.push(range);
      this.loose.tabs.push(range);
      const escapes = type === 'QUOTE_DOUBLE' ? this.text.slice(range.start, range.end) : '';
      if (/\\(?:u|U0000)[dD][89a-fA-F]/.test(escapes.replaceAll('\\\\', ''))) {
        this.fail(
          range,
          'bad-dq-escape',
          'PyYAML does not read surrogate escapes. Use \\U and eight digits.',
        );
      }
      const value = this.typed(withBlankLines(escapes) ?? source, node.tag, false, range);
      return { kind: 'scalar', ...range, value, style: quotedStyles[type] };
    }
    if (source === '') {
      let point = range.start;
      while (this.text[point - 1] === ' ' || this.text[point - 1] === '\t') point--;
      return { ...emptyAt(point), value: this.typed(source, node.tag, true, range) };
    }
    this.checkPlain(source, range, around);
    const isSpecialKey = isKey && !node.tag && (source === '<<' || source === '=');
    if (isKey && node.tag && source === '<<') this.failTag(range, node.tag);
    const value = isSpecialKey ? source : this.typed(source, node.tag, true, range);
    return { kind: 'scalar', ...range, value, style: 'plain' };
  }

  private checkPlain(source: string, range: Range, { indent, inFlow }: Around): void {
    if (
      inFlow &&
      (/^[?:]|:\?/.test(source) || /^:[,?[\]{}]/.test(this.text.slice(range.end, range.end + 2)))
    ) {
      this.fail(
        range,
        'bad-scalar',
        `Inside brackets, quote ${source.slice(0, 60)} or put a space after ":".`,
      );
    }
    // PyYAML takes the blank lines after a plain scalar as part of it, with any tab past its indentation.
    const blank = /\s*/y;
    blank.lastIndex = range.end;
    blank.test(this.text);
    const tab = new RegExp(`\\n {0,${Math.max(indent, 0)}}\\t`).exec(
      this.text.slice(range.start, blank.lastIndex),
    );
    if (tab && indent >= 0) {
      const start = range.start + tab.index + tab[0].length - 1;
      if (inFlow) this.fail({ start, end: start + 1 }, 'tab-as-indent', 'YAML does not allow a tab here.');
      this.loose.tabs.push({ start: range.start, end: start });
    } else this.loose.tabs.push({ start: range.start, end: blank.lastIndex });
  }

  private typed(source: string, tag: string | undefined, isPlain: boolean, range: Range): Scalar {
    if ((!tag && !isPlain) || (tag === '!' && source === '')) return source;
    const isImplicit = !tag || tag === '!';
    const value = isImplicit
      ? tryPlainScalar(source)
      : readTaggedScalar(tag.replace(standardTag, ''), source);
    if (value !== undefined) return value;
    if (isImplicit) {
      this.fail(range, 'bad-scalar', `PyYAML cannot read ${source.slice(0, 60)} without quotes.`);
    } else this.failTag(range, tag);
    return source;
  }

  /** A mapping's range starts after its first key's anchor or tag, and its indentation before them. */
  private indentAt(offset: number, isMapping: boolean): number {
    const before = this.text
      .slice(this.text.lastIndexOf('\n', offset - 1) + 1, offset)
      .replace(/^\ufeff/, '');
    const properties = isMapping ? before.search(/[&!]/) : -1;
    return properties < 0 ? before.length : properties;
  }

  private failTag(range: Range, tag: string): void {
    const name = tag.replace(standardTag, '!!');
    this.fail(range, 'bad-tag', `This value cannot be read with the tag ${name}. Quote it if it is text.`);
  }

  private fail({ start, end }: Range, code: string, message: string): void {
    this.errors.push({ code, message, start, end });
  }
}

/** The package turns a blank line after an escaped line break into a space, and PyYAML keeps it. */
function withBlankLines(doubleQuoted: string): string | undefined {
  const source = doubleQuoted.replace(/\\\r?\n((?:[ \t]*\r?\n)+)|\\[^]/g, (escape, blank?: string) =>
    blank ? `${'\\n'.repeat(blank.split('\n').length - 1)}\\\n` : escape,
  );
  if (source === doubleQuoted) return undefined;
  const token = { type: 'double-quoted-scalar', source, offset: 0, indent: 0 } as const;
  return CST.resolveAsScalar(token, false, () => undefined).value;
}

function emptyAt(point: number): SourceScalar {
  return { kind: 'scalar', start: point, end: point, value: null, style: 'empty' };
}
