import type { Range } from '../yaml/source';
import { resolverLimits } from './limits';

/** The marks of references and queries, which `reclass-config.yml` can change. */
export interface Syntax {
  readonly reference: readonly [open: string, close: string];
  readonly query: readonly [open: string, close: string];
  readonly escape: string;
  readonly delimiter: string;
}

export const defaultSyntax: Syntax = {
  reference: ['${', '}'],
  query: ['$[', ']'],
  escape: '\\',
  delimiter: ':',
};

/** A `${…}`. Its range includes the marks. */
export interface Reference extends Range {
  readonly kind: 'reference';
  /** What is between the marks, as written: `_param:x`. */
  readonly name: string;
  readonly parts: readonly Part[];
  /** Undefined where the name holds a reference itself. */
  readonly path: readonly string[] | undefined;
}

export interface QueryText extends Range {
  readonly kind: 'query';
  readonly expression: string;
}

/** Text, with its escapes undone, or something to resolve. */
export type Part = string | Reference | QueryText;

export interface ParsedText {
  /** With an error, the parts before it. */
  readonly parts: readonly Part[];
  /** A clause that says what is wrong. */
  readonly error?: string;
}

export function hasMarks(text: string, syntax: Syntax): boolean {
  return text.includes(syntax.reference[0]) || text.includes(syntax.query[0]);
}

/** Every well-formed reference in a text, each before those nested in it. Escaped ones are left out. */
export function findReferences(text: string, syntax: Syntax = defaultSyntax): Reference[] {
  const within = (parts: readonly Part[]): Reference[] =>
    parts.flatMap((part) =>
      typeof part !== 'string' && part.kind === 'reference' ? [part, ...within(part.parts)] : [],
    );
  return hasMarks(text, syntax) ? within(parseText(text, syntax).parts) : [];
}

/** An escaped delimiter does not split, and keeps its backslash. */
export function splitPath(name: string, delimiter: string): string[] {
  const steps = name.split(delimiter);
  if (!name.includes('\\')) return steps;
  const joined: string[] = [];
  for (const step of steps)
    joined.push(joined.at(-1)?.endsWith('\\') ? joined.pop() + delimiter + step : step);
  return joined;
}

export function parseText(text: string, syntax: Syntax): ParsedText {
  const parser = new TextParser(text, syntax);
  const parts = parser.parts(0);
  return parser.error === undefined ? { parts } : { parts, error: parser.error };
}

class TextParser {
  error: string | undefined;
  private at = 0;
  private references = 0;

  constructor(
    private readonly text: string,
    private readonly syntax: Syntax,
  ) {}

  parts(depth: number): Part[] {
    const { reference, query } = this.syntax;
    const parts: Part[] = [];
    while (this.at < this.text.length && !(depth > 0 && this.sees(reference[1]))) {
      let part: Part | undefined;
      if (this.sees(reference[0])) part = this.reference(depth + 1);
      else if (depth === 0 && this.sees(query[0])) part = this.query();
      else part = this.literal(reference[0], depth > 0 ? reference[1] : query[0]);
      if (part === undefined) break;
      const last = parts.at(-1);
      if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
      else parts.push(part);
    }
    // A copy has no spare room, which would be most of its size.
    return parts.slice();
  }

  private reference(depth: number): Reference | undefined {
    const [open, close] = this.syntax.reference;
    const { referenceNesting, referencesInText } = resolverLimits;
    if (++this.references > referencesInText)
      return this.fail(`it has more than ${referencesInText.toLocaleString('en')} references`);
    if (depth > referenceNesting)
      return this.fail(`references are nested more than ${referenceNesting} deep`);
    const start = this.at;
    this.at += open.length;
    const parts = this.parts(depth);
    if (this.error !== undefined || !this.sees(close)) return this.fail(`${open} is not closed by ${close}`);
    const [first] = parts;
    if (first === undefined) return this.fail(`${open}${close} is empty`);
    const name = this.text.slice(start + open.length, this.at);
    const path =
      parts.length === 1 && typeof first === 'string' ? splitPath(first, this.syntax.delimiter) : undefined;
    this.at += close.length;
    return { kind: 'reference', start, end: this.at, name, parts, path };
  }

  private query(): QueryText | undefined {
    const [open, close] = this.syntax.query;
    const start = this.at;
    const end = this.text.indexOf(close, start + open.length);
    if (end < 0) return this.fail(`${open} is not closed by ${close}`);
    this.at = end + close.length;
    return { kind: 'query', start, end: this.at, expression: this.text.slice(start + open.length, end) };
  }

  /** One escape, or the text up to the next of two marks and any escape before it. */
  private literal(first: string, second: string): string {
    const { text, at: start } = this;
    const { escape, reference, query } = this.syntax;
    if (this.sees(escape)) {
      const after = start + escape.length;
      const isDouble = this.sees(escape, after);
      if (isDouble && [...reference, ...query].some((mark) => this.sees(mark, after + escape.length))) {
        this.at = after + escape.length;
        return escape;
      }
      const escaped = [first, second].find((mark) => this.sees(mark, after));
      if (escaped) {
        this.at = after + escaped.length;
        return escaped;
      }
    }
    const [firstCode, secondCode] = [first.charCodeAt(0), second.charCodeAt(0)];
    let end = start + 1;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if ((code === firstCode && this.sees(first, end)) || (code === secondCode && this.sees(second, end)))
        break;
    }
    for (let escapes = 0; escapes < 2 && end < text.length; escapes++) {
      if (end - escape.length > start && this.sees(escape, end - escape.length)) end -= escape.length;
    }
    this.at = end;
    return text.slice(start, end);
  }

  private sees(mark: string, at = this.at): boolean {
    return this.text.startsWith(mark, at);
  }

  private fail(error: string): undefined {
    this.error ??= error;
    return undefined;
  }
}
