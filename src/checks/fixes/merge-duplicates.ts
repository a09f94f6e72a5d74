import { parseYaml } from '../../yaml/parse';
import type { SourceEntry } from '../../yaml/source';
import type { Path } from '../../yaml/value';

const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const lineEnd = (text: string, offset: number): number => text.indexOf('\n', offset) + 1 || text.length;

export function writtenValue(text: string, { value }: SourceEntry): string {
  return text.slice(value.start, value.end).replace(/\s+/g, ' ');
}

function without(text: string, { key, value }: SourceEntry): string | undefined {
  const [start, end] = [lineStart(text, key.start), lineEnd(text, value.end)];
  const isAlone =
    text.slice(start, key.start).trim() === '' && /^\s*(#.*)?\s*$/.test(text.slice(value.end, end));
  return isAlone ? text.slice(0, start) + text.slice(end) : undefined;
}

/** Moves the lines under the second key, comments included, to the end of the first's. */
function joined(text: string, first: SourceEntry, second: SourceEntry): string | undefined {
  const indent = ({ value }: SourceEntry): string => ' '.repeat(value.start - lineStart(text, value.start));
  const lines = text.slice(lineEnd(text, second.key.end), lineEnd(text, second.value.end));
  const moved = lines.replace(new RegExp(`^${indent(second)}`, 'gm'), indent(first));
  const end = lineEnd(text, first.value.end);
  const rest = without(text, second);
  return rest && rest.slice(0, end) + moved + rest.slice(end);
}

function mergePair(text: string, first: SourceEntry, second: SourceEntry): string | undefined {
  if (writtenValue(text, first) === writtenValue(text, second)) return without(text, second);
  const isBlock = ({ value }: SourceEntry): boolean => 'flow' in value && !value.flow;
  if (first.value.kind === second.value.kind && isBlock(first) && isBlock(second))
    return joined(text, first, second);
  // Of two scalars the last is in effect, and stays so. Anything else would lose what was written.
  return first.value.kind === 'scalar' ? without(text, first) : undefined;
}

/** The text with the entries at a path, and any that then meet below it, made one. Undefined where they cannot be. */
export function mergeDuplicates(source: string, path: Path): string | undefined {
  const ending = source.endsWith('\n') ? '' : source.includes('\r\n') ? '\r\n' : '\n';
  for (let text: string | undefined = source + ending; text !== undefined;) {
    const { duplicates, errors } = parseYaml(text);
    if (errors.length > 0) return undefined;
    const [outermost] = duplicates
      .filter((duplicate) => path.every((step, index) => duplicate.path[index] === step))
      .sort((a, b) => a.path.length - b.path.length);
    const [first, second] = outermost?.entries ?? [];
    if (!first || !second) return text.slice(0, text.length - ending.length);
    text = mergePair(text, first, second);
  }
  return undefined;
}
