import { isSecretKey, mentionsSecrets, passwordInUrl } from '../yaml/secret-keys';
import { onlyReference } from '../yaml/written-secrets';
import { outlineLines, splitLines } from './line-outline';

/** A part of one line. Lines and columns count from 1, and the end is exclusive. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
}

// References, switches and the heads of collections give nothing away.
const harmless = /^(?:true|false|null|~|""|''|\[\]|\{\}|[|>][-+\d]*)$/i;

function isHarmless(value: string, text: string): boolean {
  // An anchor or alias without its counterpart is a password that lacks its quotes.
  const isPaired =
    /^[&*][\w-]+$/.test(value) && text.includes((value[0] === '&' ? '*' : '&') + value.slice(1));
  return isPaired || harmless.test(value) || onlyReference.test(value);
}

const flowEntry = /([\w.~=-]+)["']?:\s+("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s,{}[\]"'][^,{}[\]]*)/dg;

/** Where a YAML file spells out a secret. */
export function secretSpans(text: string): Span[] {
  if (!mentionsSecrets.test(text)) return [];
  const lines = splitLines(text);
  return outlineLines(lines).flatMap(({ parents, key, valueStart, inBlock }, index) => {
    const line = lines[index] ?? '';
    const span = (start: number, length: number): Span => ({
      line: index + 1,
      column: start + 1,
      endColumn: start + length + 1,
    });
    const rest = line.slice(valueStart).trimEnd();
    const value = inBlock
      ? rest
      : (/^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?=$|\s+#)|^(?:(?!(?:^|\s+)#\s).)*/.exec(rest)?.[0] ?? '');
    const path = key === undefined ? parents : [...parents, key];
    if (value && !isHarmless(value, text) && isSecretKey(path)) return [span(valueStart, value.length)];
    const inFlow = (/^[{[]/.test(rest) && !inBlock ? [...rest.matchAll(flowEntry)] : [])
      .filter(([, name = '', item = '']) => !isHarmless(item.trim(), text) && isSecretKey([...path, name]))
      .map(({ indices, 2: text = '' }) => span(valueStart + (indices?.[2]?.[0] ?? 0), text.trim().length));
    if (inFlow.length > 0) return inFlow;
    return Array.from(line.matchAll(passwordInUrl), (match) => span(match.index, match[0].length));
  });
}

/** A file's lines, with each secret replaced by what `mask` gives for it. */
export function maskedLines(text: string, mask: (secret: string) => string): string[] {
  const lines = splitLines(text);
  for (const { line, column, endColumn } of secretSpans(text).reverse()) {
    const written = lines[line - 1] ?? '';
    const secret = written.slice(column - 1, endColumn - 1);
    lines[line - 1] = written.slice(0, column - 1) + mask(secret) + written.slice(endColumn - 1);
  }
  return lines;
}
