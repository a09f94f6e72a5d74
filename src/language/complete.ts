import { referencePath, resolvedFor } from '../project/file-context';
import { bareKeys, isClassList, pillarPathOf } from '../project/mentions';
import type { Project } from '../project/project';
import { withoutMark } from '../reclass/key-marks';
import { keyAt } from '../spec/describe-key';
import type { Key } from '../spec/key';
import { entriesOf } from '../yaml/plain';
import { printScalar } from '../yaml/print';
import { dig, isList, isMapping, type Path, type Value } from '../yaml/value';
import { outlineLines, splitLines } from './line-outline';
import { SecretMask } from './mask-secrets';
import type { Span } from './secret-spans';
import type { Caret } from './symbol-at';

export interface Completion {
  readonly kind: 'parameter' | 'class' | 'key' | 'value';
  readonly label: string;
  readonly insert: string;
  /** A few words beside the label, such as the value. */
  readonly detail?: string;
  readonly help?: string;
  /** There is more to choose once this is inserted. */
  readonly continues?: boolean;
}

export interface Completions {
  /** The word that a completion replaces. */
  readonly span: Span;
  readonly completions: readonly Completion[];
}

const topLevelKeys = ['classes', 'applications', 'parameters', 'exports', 'environment'];

function detailOf(value: Value): string {
  if (isMapping(value)) return '{…}';
  return isList(value) ? '[…]' : printScalar(value).slice(0, 40);
}

function parameters(
  known: Key,
  parent: Path,
  pillar: Value,
  mask: SecretMask,
  following: string,
): Completion[] {
  return entriesOf(dig(pillar, ...parent)).map(([label, value]) => {
    const path = [...parent, label];
    // An entry of `_param` is nearly always meant whole, even where it is a mapping.
    const continues = isMapping(value) && parent[0] !== '_param' && !following.startsWith(':');
    const isClosed = /^[:}]/.test(following);
    return {
      kind: 'parameter',
      label,
      insert: label + (continues ? ':' : isClosed ? '' : '}'),
      detail: detailOf(isMapping(value) ? value : mask.value(value, path)),
      help: keyAt(known, path)?.help,
      continues,
    };
  });
}

function keys(known: Key, parents: readonly string[], pillar: Value, following: string): Completion[] {
  const path = pillarPathOf(parents);
  const children = Object.entries((path && keyAt(known, path)?.children) ?? {});
  const usual = children.flatMap(([name, { movedTo, unread }]) => (movedTo || unread ? [] : name));
  const names = path ? [...usual, ...entriesOf(dig(pillar, ...path)).map(([name]) => name)] : [];
  return [...new Set(parents.length === 0 ? topLevelKeys : names)].map((label) => {
    const key = path && keyAt(known, [...path, label]);
    const opensBlock =
      !path || key?.type === 'mapping' || key?.type === 'list' || isMapping(dig(pillar, ...path, label));
    const ending = opensBlock ? ':' : ': ';
    const insert = printScalar(label) + (following.startsWith(':') ? '' : ending);
    return { kind: 'key', label, insert, detail: key?.type, help: key?.help };
  });
}

function values(known: Key, parents: readonly string[], key: string): Completion[] {
  const parent = pillarPathOf(parents);
  const { choices, suggestions = [], type } = (parent && keyAt(known, [...parent, key])) ?? {};
  const labels = type === 'boolean' ? ['true', 'false'] : (choices ?? suggestions);
  return labels.map((label) => ({ kind: 'value', label, insert: label }));
}

export interface CompletionRequest extends Caret {
  /** The caret's line when it was asked. More may have been typed by the time of the answer. */
  readonly lineText?: string;
}

/** It goes by the text around the caret, since a file that is being typed in seldom parses. */
export function completeAt(project: Project, caret: CompletionRequest): Completions | undefined {
  const lines = splitLines(project.inventory.files.get(caret.file) ?? '').slice(0, caret.line);
  const latest = lines.pop();
  const line = caret.lineText ?? latest ?? '';
  const [before, after] = [line.slice(0, caret.column - 1), line.slice(caret.column - 1)];
  if (/(^|\s)#/.test(before)) return undefined;
  const pillar = resolvedFor(project, caret)?.parameters ?? null;
  const rest = /^[\w.-]*/.exec(after)?.[0] ?? '';
  const following = after.slice(rest.length);
  const offer = (typed: string, completions: Completion[]): Completions => ({
    span: { line: caret.line, column: caret.column - typed.length, endColumn: caret.column + rest.length },
    completions,
  });

  const reference = /(?<!\\)\$\{(?:([^{}]*):)?([^{}:]*)$/.exec(before);
  if (reference) {
    const [, parent, typed = ''] = reference;
    const mask = new SecretMask([pillar], caret.revealSecrets);
    return offer(
      typed,
      parameters(project.target.keys, parent ? referencePath(parent, pillar) : [], pillar, mask, following),
    );
  }

  // The letter stands for what is about to be typed, and makes an empty line count.
  const {
    parents = [],
    key,
    isItem,
    inBlock,
    valueStart = 0,
  } = outlineLines([...lines, `${before}x`]).at(-1) ?? {};
  const typed = before.slice(valueStart);
  if (inBlock || !/^[~=]?[\w.-]*$/.test(typed)) return undefined;
  if (key !== undefined) return offer(typed, values(project.target.keys, parents, key));
  if (!isItem) return offer(withoutMark(typed), keys(project.target.keys, parents, pillar, following));
  if (!isClassList(bareKeys(parents))) return undefined;
  const own = project.inventory.classNameOf(caret.file);
  const names = [...project.inventory.classNames].filter((name) => name !== own);
  return offer(
    typed,
    names.map((label) => ({ kind: 'class', label, insert: label })),
  );
}
