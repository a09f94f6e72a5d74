import { faultsOf } from '../../../findings/faults';
import type { Rule, RuleProblem } from '../../../findings/rule';
import { keySetBy } from '../../../findings/source-scalars';
import { keyAt } from '../../../spec/describe-key';
import type { Key } from '../../../spec/key';
import { isNumber } from '../../../spec/numbers';
import { parseYaml } from '../../../yaml/parse';
import { printScalar } from '../../../yaml/print';
import { pythonStr } from '../../../yaml/python';
import { dig } from '../../../yaml/value';
import { type WrittenSecret, writtenSecrets } from '../../../yaml/written-secrets';

/** A comment has a space after its #. Without one, the # may as well be a part of the secret. */
const withoutComment = (typed: string): string => typed.replace(/\s+#\s.*/, '');
const quoted = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?:\s+#.*)?$/;
const refusal = 'cannot be read without single quotes, so reclass refuses the file';

/** What YAML makes of a secret, where that is not what was typed. */
function misreading({ typed, path }: WrittenSecret, text: string, known: Key): string | undefined {
  const [, mark, anchor] = /^([&*])([\w-]+)(?:\s|$)/.exec(typed) ?? [];
  if (anchor && new RegExp(`\\s\\${mark === '&' ? '*' : '&'}${anchor}(?![\\w-])`).test(text))
    return undefined;
  const { value: entry, errors } = parseYaml(`key: ${typed}\n`);
  if (errors.length > 0) return refusal;
  const value = dig(entry, 'key') ?? null;
  if (quoted.test(typed) || typed.startsWith('!!str ')) return undefined;
  if (typed.startsWith('#')) return 'is read as a comment, so the node gets no value';
  if (/^[&!]/.test(typed))
    return `is read as ${mark ? 'an anchor' : 'a tag'}, so the node does not get it whole`;
  if (typeof value === 'string')
    return value === withoutComment(typed) ? undefined : 'is cut short where YAML sees a comment begin';
  if (isNumber(value))
    return pythonStr(value) === withoutComment(typed)
      ? undefined
      : 'is read as a number, so the node gets other digits';
  // Keys such as hash_password and token hold switches and mappings.
  const key = path.at(-2) === 'params' ? ['_param', ...path.slice(-1)] : keySetBy(path);
  if (!key || !keyAt(known, key)?.secret) return undefined;
  return `is read as ${value === null ? 'no value' : typeof value === 'boolean' ? 'a boolean' : 'a date, list or mapping'}, so the node does not get it as typed`;
}

function problemOf(file: string, { path, line, typed }: WrittenSecret, effect: string): RuleProblem {
  const name = path.at(-1);
  const written = (quoted.test(typed) && /^(["']).*\1(?=\s+#|$)/.exec(typed)?.[0]) || withoutComment(typed);
  const isQuoted = quoted.test(written);
  const read = isQuoted && effect !== refusal ? dig(parseYaml(`key: ${written}`).value, 'key') : undefined;
  const meant = typeof read === 'string' ? read : isQuoted ? written.slice(1, -1) : written;
  const mended = printScalar(meant.replace(/(?<!\\)\$(?!\{_param:)[{[]/g, '\\$&'), { quotes: 'single' });
  const column = (text: string): number => text.trimEnd().length - typed.length;
  return {
    message: `The secret ${name} ${effect}.`,
    path: keySetBy(path),
    place: { file, line },
    severity: effect.includes('refuses') ? 'error' : 'warning',
    fix: (site) =>
      mended === written || typed.startsWith('# ')
        ? undefined
        : {
            label: `Write ${name} so that it is read as typed`,
            apply(draft) {
              const lines = (draft.text(site.file) ?? '').split('\n');
              const old = lines[line - 1] ?? '';
              const changed = old.slice(0, column(old)) + mended + old.slice(column(old) + written.length);
              draft.write(site.file, lines.with(line - 1, changed).join('\n'));
            },
          },
  };
}

export default {
  id: 'misread-secret',
  severity: 'warning',
  explanation:
    'Without quotes, YAML reads a password such as #abc, 0123, &abc or no as something else, and reclass takes ${ for the start of a reference. The fix quotes and escapes it, which changes the secret on nodes that run already.',
  example: 'parameters:\n  _param:\n    kubernetes_admin_password: #Xk29',
  readsBrokenFiles: true,
  hidesOthersOnLine: true,

  *checkFile({ file, project, document: { text } }) {
    for (const secret of writtenSecrets(text)) {
      const effect = secret.isWhole && misreading(secret, text, project.target.keys);
      if (effect) yield problemOf(file, secret, effect);
    }
  },
  *checkFaults(node, project) {
    for (const { file, line, kind } of faultsOf(node, 'bad-reference', 'bad-query')) {
      const secret = writtenSecrets(project.inventory.files.get(file) ?? '').find(
        (each) => each.line === line,
      );
      if (!secret?.isWhole) continue;
      const what = kind === 'bad-query' ? 'query' : 'reference';
      yield problemOf(file, secret, `holds what looks like a ${what}, so reclass refuses the node`);
    }
  },
} satisfies Rule;
