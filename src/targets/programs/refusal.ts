import { changeValue, renameKey, respell } from '../../findings/edit-entry';
import { nearest } from '../../findings/nearest';
import type { RuleProblem } from '../../findings/rule';
import { shown, suggesting } from '../../findings/wording';
import { pythonStr } from '../../yaml/python';
import { dig, isList, type Path, type Value } from '../../yaml/value';
import { isExact, lifetimeOf, type TableName, versionName, versionsOf } from './tables';

/** What a program of Kubernetes would say against a setting. Its paths start at the checked value. */
export interface UpstreamRefusal extends Pick<
  RuleProblem,
  'message' | 'related' | 'isAboutKey' | 'severity'
> {
  readonly topic: 'field' | 'value' | 'conflict' | 'gate' | 'flag' | 'mark';
  readonly path: Path;
  /** The name that the key was probably meant to have. */
  readonly meantName?: string;
  /** The same value in the type that the program takes. */
  readonly meantValue?: Value;
  /** That value is the only one that can have been meant. */
  readonly isRespelt?: boolean;
  /** Earlier versions let one set it, and this one does not. */
  readonly isDropped?: boolean;
}

/** The same refusal, of a value that lies at `parent`. */
export function refusalUnder(parent: Path, refusal: UpstreamRefusal): UpstreamRefusal {
  const whole = (below: Path): Path => [...parent, ...below];
  return { ...refusal, path: whole(refusal.path), related: refusal.related?.map(whole) };
}

function fixOf(
  { path, meantName, meantValue, isRespelt }: UpstreamRefusal,
  pillar: Value,
): RuleProblem['fix'] {
  if (meantName !== undefined) return renameKey(meantName);
  if (meantValue === undefined) return undefined;
  const old = dig(pillar, ...path) ?? null;
  const isText = typeof meantValue === 'string';
  const quotes = isText && meantValue !== pythonStr(old) ? '' : ` ${isText ? 'in' : 'without'} quotes`;
  const label = isList(meantValue) ? 'Make it a list' : `Write ${shown(meantValue)}${quotes}`;
  return isRespelt ? respell(path, old, meantValue, label) : changeValue(old, meantValue, label);
}

/** An error also tells its `effect`, which is a sentence. */
export function refusalProblem(refusal: UpstreamRefusal, pillar: Value, effect?: string): RuleProblem {
  const { path, related, isAboutKey, severity } = refusal;
  const message = effect && severity !== 'warning' ? `${refusal.message} ${effect}` : refusal.message;
  return { message, path, related, isAboutKey, severity, cause: message, fix: fixOf(refusal, pillar) };
}

export interface Absence {
  readonly table: TableName;
  readonly minor: number;
  /** The row that the name would have in the table. */
  readonly row: string;
  /** The names that the version has in its place. */
  readonly others: Iterable<string>;
}

/** Ends a sentence that says that a version lacks a name. It is only a warning where that version was not read. */
export function explainAbsence(
  start: string,
  name: string,
  { table, minor, row, others }: Absence,
): Pick<UpstreamRefusal, 'message' | 'severity' | 'meantName' | 'isDropped'> {
  const { added, removed } = lifetimeOf(table, row);
  // The change may have come with a version that was not read.
  const when = (word: string, version: number): string =>
    `${table === 'dockerd' || !versionsOf(table).includes(version - 1) ? 'by' : word} ${versionName(table, version)}`;
  if (added && added > minor) return { message: `${start}: it came ${when('with', added)}.` };
  if (removed) return { message: `${start}: it was removed ${when('in', removed)}.`, isDropped: true };
  const near = nearest(name, others);
  const message = start + suggesting(near?.name);
  if (table === 'dockerd' || isExact(table, minor) || near?.isCertain)
    return { message, meantName: near?.name };
  const doubt = `Our list for ${versionName(table, minor)} may be incomplete.`;
  return { message: `${message} ${doubt}`, meantName: near?.name, severity: 'warning' };
}
