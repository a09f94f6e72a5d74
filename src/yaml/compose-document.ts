import { Composer, Lexer, Parser, type CST, type Document, type YAMLError } from 'yaml';
import { yamlLimits } from './limits';
import type { YamlError } from './source';

/** One mistake can upset every line after it. */
export const mostErrors = 20;

interface Composed {
  readonly parsed: Document.Parsed | undefined;
  readonly errors: YamlError[];
  readonly slowTokens: number;
}

/** The `yaml` package's tree of a text, with every scalar left as text, and the errors that PyYAML shares. */
export function composeDocument(text: string): Composed {
  if (text.length > yamlLimits.fullReaderCharacters)
    throw tooLarge(yamlLimits.fullReaderCharacters, 'characters');
  const strict = compose(text, new Lexer());
  if (strict.errors.length === 0 || !/["'[{]/.test(text)) return strict;
  // The strict lexer ends an unclosed quote or bracket at the next key, which places the error better.
  const lenient = compose(text, new LenientLexer());
  return {
    ...(lenient.errors.length === 0 ? lenient : strict),
    slowTokens: strict.slowTokens + lenient.slowTokens,
  };
}

function tooLarge(limit: number, unit: string): RangeError {
  const size = `${limit.toLocaleString('en')} ${unit}`;
  return new RangeError(`it has more than ${size}, and a mistake or something beyond plain block style`);
}

type Lexing = Generator<string, unknown>;

interface LexerInternals {
  indentNext: number;
  lex(text: string): Generator<string, void>;
  parseQuotedScalar(): Lexing;
  parseFlowCollection(): Lexing;
}

/** PyYAML lets quotes and brackets go on at any indentation. The package has no option for that. */
class LenientLexer extends (Lexer as unknown as new () => LexerInternals) {
  override parseQuotedScalar(): Lexing {
    return this.atAnyIndent(super.parseQuotedScalar());
  }

  override parseFlowCollection(): Lexing {
    return this.atAnyIndent(super.parseFlowCollection());
  }

  private *atAnyIndent(lexing: Lexing): Lexing {
    const { indentNext } = this;
    this.indentNext = 0;
    const state = yield* lexing;
    this.indentNext = indentNext;
    return state;
  }
}

function compose(text: string, lexer: Pick<Lexer, 'lex'>): Composed {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  // The package misreads a list that starts right after a BOM.
  parser.offset = text.startsWith('\ufeff') ? 1 : 0;
  for (const lexeme of lexer.lex(text.slice(parser.offset))) {
    if (++count > yamlLimits.fullReaderTokens) throw tooLarge(yamlLimits.fullReaderTokens, 'tokens');
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document and the scalar in hand.
    if (parser.stack.length > yamlLimits.nesting + 2) {
      const message = `Values are nested more than ${yamlLimits.nesting} deep.`;
      const start = Math.max(parser.offset - 1, 0);
      return {
        parsed: undefined,
        errors: [{ code: 'limit', message, start, end: parser.offset }],
        slowTokens: count,
      };
    }
  }
  tokens.push(...parser.end());

  const options = { schema: 'failsafe', resolveKnownTags: false, merge: false, uniqueKeys: false } as const;
  // The package makes an Error of each mistake, and a stack trace costs more than all the rest.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const [parsed, second] = new Composer(options).compose(tokens, true, text.length);
  Error.stackTraceLimit = stackTraceLimit;
  const errors = (parsed?.errors ?? [])
    .filter(isErrorToPyYaml)
    .slice(0, mostErrors)
    .map((error) => reword(error, text));
  for (const warning of parsed?.warnings ?? []) {
    if (warning.code === 'BAD_DIRECTIVE') errors.push(reword(warning, text));
  }
  if (second) {
    const [start] = second.range;
    const message = 'A second document starts here, and reclass reads only files that hold one.';
    errors.push({ code: 'multiple-docs', message, start, end: start + 1 });
  }
  return { parsed, errors, slowTokens: count };
}

/** Tabs and blocks of text have other rules in PyYAML, which we apply ourselves. */
function isErrorToPyYaml({ code, message }: YAMLError): boolean {
  return (
    code !== 'TAB_AS_INDENT' &&
    !/^(?:Comments must be separated|Block scalars with more-indented)/.test(message)
  );
}

const plainerMessages: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'A key cannot start here. Check the indentation, or quote a value that holds ": ".',
  MULTILINE_IMPLICIT_KEY: 'A key must be on one line. Check for a missing colon or wrong indentation.',
};

function reword({ code, message, pos }: YAMLError, text: string): YamlError {
  const start = Math.min(pos[0], text.length);
  const unclosed = /^Missing closing (.)quote|^Flow \w+ .*end with a (.)$/.exec(message);
  if (unclosed) {
    const closer = unclosed[1] ?? unclosed[2];
    return {
      code: unclosed[1] ? 'unclosed-quote' : 'unclosed-bracket',
      message: `This ${unclosed[1] ? 'quote' : 'bracket'} has no closing ${closer}.`,
      start,
      end: start,
    };
  }
  return {
    code: code.toLowerCase().replaceAll('_', '-'),
    message: plainerMessages[code] ?? `${message.slice(0, 200)}.`,
    start,
    end: Math.max(start, Math.min(pos[1], text.length)),
  };
}
