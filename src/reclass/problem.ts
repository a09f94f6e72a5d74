import { lastIndexWhere } from '../yaml/last-index-where';
import { locate, positionAt } from '../yaml/locate';
import { parseYaml } from '../yaml/parse';
import type { Range } from '../yaml/source';
import { findStrays, type Stray } from '../yaml/strays';
import type { Path, Value } from '../yaml/value';
import { concealedReference } from '../yaml/written-secrets';
import type { Place } from './files';
import type { Fault, FaultKind } from './resolved-node';
import { charge } from './work-budget';

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

/** A path as a chain of its steps, so that each value can have one cheaply. */
export interface Trail {
  readonly parent: Trail | undefined;
  readonly key: string | number;
}

/** Where a value is written, and how. The first step is a section such as `parameters`. */
export interface TreeSite extends Trail {
  /** Its text may be an earlier one with the same skeleton, so it serves only to find places. */
  readonly file: SourceFile;
  readonly raw: Value;
}

/** A fault before its line is looked up. Most are never shown: a node's own file mends them. */
export interface TreeProblem {
  readonly kind: FaultKind;
  readonly message: string;
  readonly site: TreeSite;
  readonly path?: Path;
  readonly subject?: string;
  /** The exact place, where it is not that of a value. */
  readonly offset?: number;
}

/** Stands for the source of what reclass adds by itself, such as `_reclass_`. */
export const noFile: SourceFile = { path: '', text: '' };

export function sectionSite(file: SourceFile, key: string, raw: Value = null): TreeSite {
  return { file, parent: undefined, key, raw };
}

export function childSite(parent: TreeSite, key: string | number, raw: Value): TreeSite {
  return { file: parent.file, parent, key, raw };
}

/** The path as written in the file. */
export function sourcePathOf(trail: Trail): Path {
  const path: (string | number)[] = [];
  for (let step: Trail | undefined = trail; step; step = step.parent) path.push(step.key);
  return path.reverse();
}

/** The path in the pillar; that of an export starts with `exports`. */
export function pathOfSite(trail: Trail): Path {
  const path = sourcePathOf(trail).map((key) => (typeof key === 'string' ? key.replace(/^[~=]+/, '') : key));
  return path[0] === 'parameters' ? path.slice(1) : path;
}

export function nameOf(trail: Trail): string {
  return pathOfSite(trail).join(':');
}

/** The place of a value's key, or of the nearest parent that can be found. */
export function placeOfSite(site: TreeSite): Place {
  const { path: file, text } = site.file;
  return { file, ...positionAt(text, rangeOf(site).start) };
}

/** From a value's key to its end, or to its start if it is a list or a mapping. */
function rangeOf(site: TreeSite): Range {
  const doc = parseYaml(site.file.text);
  for (let path = sourcePathOf(site); path.length > 0; path = path.slice(0, -1)) {
    const { key, value } = locate(doc, path) ?? {};
    if (value) return { start: (key ?? value).start, end: value.kind === 'scalar' ? value.end : value.start };
  }
  return { start: 0, end: 0 };
}

const straysOfFiles = new WeakMap<SourceFile, Stray[]>();

/** Without this, a name with an invisible character in it would seem to be refused for no reason. */
function strayNote(site: TreeSite): string {
  const { text } = site.file;
  const strays = straysOfFiles.get(site.file) ?? findStrays(text, parseYaml(text).root);
  straysOfFiles.set(site.file, strays);
  const range = strays.length > 0 ? rangeOf(site) : undefined;
  const stray = range && strays[lastIndexWhere(strays, ({ start }) => start < range.end)];
  if (!stray || stray.start < range.start) return '';
  return stray.message.replace('This line', ` Line ${positionAt(text, stray.start).line}`);
}

/** A problem with one parameter. */
export function problemAt(site: TreeSite, kind: FaultKind, message: string, subject?: string): TreeProblem {
  return { kind, message, site, path: pathOfSite(site), ...(subject !== undefined && { subject }) };
}

const faults = new WeakMap<TreeProblem, Fault>();

export function faultOf(problem: TreeProblem, nodeFile: SourceFile = noFile): Fault {
  const { site, offset, ...details } = problem;
  // Of what reclass adds, only the environment comes from a file.
  if (site.file === noFile) return { ...details, ...placeOfSite(sectionSite(nodeFile, 'environment')) };
  let fault = faults.get(problem);
  if (!fault) {
    // Each becomes a finding, which is traced and offered a fix.
    charge(200);
    const { path: file, text } = site.file;
    fault =
      offset === undefined
        ? { ...wordsFor(details, site), ...placeOfSite(site) }
        : { ...details, file, ...positionAt(text, offset) };
    faults.set(problem, fault);
  }
  return fault;
}

const quotingKinds: readonly FaultKind[] = ['bad-reference', 'bad-query', 'missing-reference'];

/** Quotes no secret, and names any invisible character. */
function wordsFor(details: Omit<TreeProblem, 'site' | 'offset'>, site: TreeSite): Omit<Fault, keyof Place> {
  const { kind, path, subject } = details;
  const mayQuote = quotingKinds.includes(kind) && typeof site.raw === 'string';
  const concealed = mayQuote ? concealedReference(pathOfSite(site), site.raw, subject) : undefined;
  const words =
    concealed === undefined ? details : { kind: 'bad-reference' as const, message: concealed, path };
  return { ...words, message: words.message + strayNote(site) };
}

/** Users' text in a message, cut short and kept on one line. */
export function excerpt(text: string): string {
  const line = text.length > 200 ? `${text.slice(0, 200)}…` : text;
  return line.replaceAll('\n', '\\n');
}
