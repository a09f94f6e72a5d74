import type { PillarKey } from '../../../spec/pillar-key';
import type { Annotation, Line, Preview, PreviewError } from '../../../spec/preview';
import { isSecretKey, passwordInUrl } from '../../../yaml/secret-keys';
import type { Range } from '../../../yaml/source';
import type { Path } from '../../../yaml/value';

/** The secret parts of the value of a pillar key: all of it, a URL's password, or none. */
function secretsIn(path: Path, value: string): Range[] {
  if (isSecretKey(path)) return [{ start: 0, end: value.length }];
  if (!value.includes('@')) return [];
  return [...value.matchAll(passwordInUrl)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}

export interface PreviewParts {
  readonly path: string;
  readonly language: Preview['language'];
  readonly lines: readonly (Line | string)[];
  /** Any of these keeps Salt from writing the file. */
  readonly errors: readonly PreviewError[];
  readonly incomplete?: readonly string[];
}

export function buildPreview({ path, language, lines, errors, incomplete = [] }: PreviewParts): Preview {
  const annotations: Annotation[] = [];
  const secrets: Range[] = [];
  if (errors.length > 0) return { path, language, errors, incomplete, annotations, secrets };

  let text = '';
  let number = 1;
  for (const entry of lines) {
    const line: Line = typeof entry === 'string' ? { text: entry } : entry;
    const { help, key, value } = line;
    if (help) annotations.push({ line: number, help, path: key?.path, isDefault: key?.isDefault });
    if (key && value) {
      const offset = text.length + line.text.lastIndexOf(value);
      for (const { start, end } of secretsIn(key.path, value)) {
        secrets.push({ start: offset + start, end: offset + end });
      }
    }
    text += `${line.text}\n`;
    number += line.text.includes('\n') ? line.text.split('\n').length : 1;
  }
  return { path, language, text, errors, incomplete, annotations, secrets };
}

/** The formulas write JSON as text, without escaping, so the result may not be JSON at all. */
export function buildJsonPreview(parts: Omit<PreviewParts, 'language'>, source: PillarKey): Preview {
  const preview = buildPreview({ language: 'json', ...parts });
  if (preview.text === undefined || isJson(preview.text)) return preview;
  const culprit = parts.lines.find(
    (line): line is Line => typeof line !== 'string' && !!line.value && !isJson(`"${line.value}"`),
  );
  const path = culprit?.key?.path ?? source.path;
  const cause = culprit ? 'holds a character that the formula does not escape' : 'cannot be written';
  const message = `${path.join(':')} ${cause}, so the file is not valid JSON.`;
  return { ...preview, errors: [{ message, path }] };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
