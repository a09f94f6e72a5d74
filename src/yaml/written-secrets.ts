import { pythonStr } from './python';
import { isSecretKey, mentionsSecrets } from './secret-keys';
import type { Range, YamlError } from './source';
import type { Path, Value } from './value';

/** What follows a secret's key on its line, or a line of a block of text under that key. */
export interface WrittenSecret extends Range {
  readonly path: Path;
  readonly line: number;
  /** With its quotes, and with whatever YAML takes for a comment. */
  readonly typed: string;
  /** It is all of the key's value: no line goes on below, and it is not a part of a URL or of brackets. */
  readonly isWhole: boolean;
}

const entry = /^(\ufeff?[ \t]*(?:- +)*)(?:["']?([^\s#"':{[]+)["']?[ \t]*:(?:[ \t]+|$))?/;
const blockHeader = /^[|>][-+\d]{0,2}(\s+#.*)?$/;

// One that is cut short has no @, and is told from a port by what follows the colon.
const urlWithPassword = /:\/\/(?:[^\s/:@]*:.{1,200}@|[\w.-]+:(?!\d|\$\{[a-z_]+:|<<|\{\{|%|$))/;

/** Whether a text holds a URL with a password, or a secret's name and then a value. */
function embedsSecret(text: string): boolean {
  if (!mentionsSecrets.test(text)) return false;
  const names = Array.from(
    text.matchAll(/(?<![\w.-])([\w.-]+)["']?(?:\s*[:=]\s*\S|\s+\S+$)/g),
    (found) => found[1],
  );
  return urlWithPassword.test(text) || names.some((name = '') => isSecretKey([name]));
}

/** Whether a message must not quote the value of a key. */
export function isSecretValue(path: Path, value: Value): boolean {
  return isSecretKey(path) || embedsSecret(pythonStr(value));
}

/** A reference to a parameter, even with a slip in it, or to a key of the pillar. */
export const onlyReference =
  /^["']?(?=[$_{(])(?:[$ ]{0,2}[{(]?\$?_?param\w?\W[\w:.${})-]*|\$\{[a-z_]{4,}(?::[\w.-]+)*:[a-z_]{3,}\})["']?(\s+#.*)?$/;

// Findings come file by file, and a file may have thousands.
let recent = { text: '', secrets: [] as WrittenSecret[] };

/** Goes by lines and indentation, since a mistyped secret is what keeps YAML from reading the file. */
export function writtenSecrets(text: string): readonly WrittenSecret[] {
  if (recent.text !== text) recent = { text, secrets: mentionsSecrets.test(text) ? scan(text) : [] };
  return recent.secrets;
}

function scan(text: string): WrittenSecret[] {
  const found: WrittenSecret[] = [];
  const parents: { indent: number; key: string; line: number; isBlock: boolean }[] = [];
  let offset = 0;
  for (const [index, content] of text.split('\n').entries()) {
    const line = content.trimEnd();
    const lineStart = offset;
    offset += content.length + 1;
    const [head = '', margin = '', name] = entry.exec(line) ?? [];
    if (line === margin || line[margin.length] === '#') continue;
    while ((parents.at(-1)?.indent ?? -1) >= margin.length) parents.pop();
    const parent = parents.at(-1);
    const above = found.at(-1);
    if (above && above.line === parent?.line) found[found.length - 1] = { ...above, isWhole: false };
    const key = parent?.isBlock ? undefined : name;
    const column = key === undefined ? margin.length : head.length;
    const typed = line.slice(column);
    const isBlock = blockHeader.test(typed);
    if (key !== undefined) parents.push({ indent: margin.length, key, line: index + 1, isBlock });
    if (['', '{}', '[]'].includes(typed) || isBlock || onlyReference.test(typed)) continue;
    const path = parents.map((each) => each.key);
    const isUnderKey = isSecretKey(path);
    if (!isUnderKey && !embedsSecret(typed)) continue;
    const range = { start: lineStart + column, end: lineStart + line.length };
    found.push({ ...range, path, line: index + 1, typed, isWhole: isUnderKey && key !== undefined });
  }
  return found;
}

/** Whether only its owner should read a file. */
export function holdsSecrets(file: string, text: string): boolean {
  return text.includes('PRIVATE KEY-----') || (/\.ya?ml$/.test(file) && writtenSecrets(text).length > 0);
}

const aboutLayout = /indent|implicit-key|unclosed|limit|space|conflict/;

/** An error inside a secret says no more than that, since its own words would quote the secret. */
export function concealErrors(text: string, errors: YamlError[]): YamlError[] {
  const secrets = errors.length > 0 ? writtenSecrets(text) : [];
  return errors.map((error) =>
    !aboutLayout.test(error.code) &&
    secrets.some(({ start, end }) => start <= error.start && error.start <= end)
      ? { ...error, message: 'YAML cannot read the secret on this line. Put it in single quotes.' }
      : error,
  );
}

/** In place of a message about a `${` or `$[` in the text of a key, where that message would quote a secret. */
export function concealedReference(path: Path, text: string, reference = ''): string | undefined {
  const length = path.findIndex((_, index) => isSecretKey(path.slice(0, index + 1))) + 1;
  const isSecret = (length > 0 || embedsSecret(text)) && !onlyReference.test(text);
  if (!isSecret || /^_param:[\w.-]+$/.test(reference)) return undefined;
  const name = path.slice(0, length || path.length).join(':');
  return `The secret in ${name} holds what reclass takes for a reference or a query. Write a backslash before its $.`;
}
