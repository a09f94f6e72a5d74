import { shown, withType } from '../../findings/wording';
import { itemsOf, parseBoolean, splitPair } from '../../grammar/flag-values';
import { isUnresolved } from '../../spec/sourced';
import { pythonStr } from '../../yaml/python';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';
import { Gates } from './feature-gates';
import { brokenGrammar } from './flag-grammars';
import { explainAbsence, type UpstreamRefusal } from './refusal';
import { rowsAt, type TableName, versionsOf } from './tables';

export interface Flag {
  /** As written, without the dashes. */
  readonly name: string;
  /** Undefined for a flag that is written without `=`. */
  readonly value?: string;
  /** The pillar key that decides it, if any does. */
  readonly path?: Path;
}

export interface FlagRefusal<F extends Flag = Flag> extends UpstreamRefusal {
  readonly flag: F;
  /** The name of the label or gate at fault, where the flag's others will do. */
  readonly item?: string;
}

export type FlagProblem = Omit<FlagRefusal, 'topic' | 'path' | 'flag'> & Partial<Pick<FlagRefusal, 'topic'>>;

export const refusalOf = <F extends Flag>(flag: F, problem: FlagProblem): FlagRefusal<F> => ({
  topic: 'flag',
  path: flag.path ?? [],
  flag,
  ...problem,
});

/** Kubernetes' programs take `_` for `-`. */
export const canonicalName = ({ name }: Flag): string => name.replaceAll('_', '-');

/** A flag's value as kubeadm's files have it. */
export const renderedFlag = (value: Value): string =>
  typeof value === 'boolean' ? String(value) : pythonStr(value);

function nameProblem(program: TableName, flag: Flag, row: string, minor: number): FlagProblem | undefined {
  const { name } = flag;
  const bare = name.replace(/^-+/, '');
  if (bare === '') return { message: 'A flag has no name.' };
  if (bare !== name)
    return { message: `Write the flag ${name} without its dashes: they are added.`, meantName: bare };
  const [rows, versions] = [rowsAt(program, minor), versionsOf(program)];
  const isInGap = !versions.includes(minor) && versions.some((each) => each > minor);
  if (rows.has(row) || isInGap) return undefined;
  const reader = program === 'etcd' ? `The etcd of Kubernetes 1.${minor}` : `${program} 1.${minor}`;
  return explainAbsence(`${reader} has no flag ${name}`, name, {
    table: program,
    minor,
    row,
    others: rows.keys(),
  });
}

function* gateRefusals<F extends Flag>(
  program: TableName,
  flags: readonly F[],
  minor: number,
): Iterable<FlagRefusal<F>> {
  const given = new Map<string, boolean>();
  const setters = new Map<string, F>();
  for (const flag of flags) {
    for (const [written, value = ''] of itemsOf(flag.value ?? '').map((item) => splitPair(item))) {
      const name = program === 'kubelet' ? written : written.replace(/^(kube)?:/, '');
      const isOn = parseBoolean(value);
      setters.set(name, flag);
      if (isOn !== undefined) given.set(name, isOn);
      else {
        const message = `The feature gate ${shown(name)} must be followed by =true or =false.`;
        yield refusalOf(flag, { topic: 'gate', message, item: name });
      }
    }
  }
  const gates = new Gates('gates', minor, given);
  for (const { path, message, severity, isDropped } of gates.refusals(program, (name) => [name])) {
    const item = String(path[0]);
    const flag = setters.get(item);
    if (flag) yield refusalOf(flag, { topic: 'gate', message, severity, isDropped, item });
  }
}

/** What an authorisation mode reads. */
const fileOfMode = { Webhook: 'authorization-webhook-config-file', ABAC: 'authorization-policy-file' };

function* apiServerConflicts<F extends Flag>(flags: readonly F[], minor: number): Iterable<FlagRefusal<F>> {
  const names = flags.map(canonicalName);
  for (const flag of flags) {
    const name = canonicalName(flag);
    if (/^(en|dis)able-admission-plugins$/.test(name) && minor >= 10 && names.includes('admission-control')) {
      const message = `The flag ${name} cannot stand beside admission-control.`;
      yield refusalOf(flag, { topic: 'conflict', message, isAboutKey: true });
    }
    const modes = name === 'authorization-mode' ? itemsOf(flag.value ?? '') : [];
    for (const [mode, file] of Object.entries(fileOfMode))
      if (modes.includes(mode) && !names.includes(file))
        yield refusalOf(flag, { topic: 'conflict', message: `The mode ${mode} needs the flag ${file}.` });
  }
}

/** The flags that a program of Kubernetes 1.`minor` lacks or cannot read. */
export function* flagRefusals<F extends Flag>(
  program: TableName,
  flags: readonly F[],
  minor: number,
): Iterable<FlagRefusal<F>> {
  const gates: F[] = [];
  for (const flag of flags) {
    const row = program === 'etcd' ? flag.name : canonicalName(flag);
    const problem = nameProblem(program, flag, row, minor);
    if (problem) yield refusalOf(flag, { isAboutKey: true, ...problem });
    const type = rowsAt(program, minor).get(row);
    if (!type || flag.value === undefined || isUnresolved(flag.value)) continue;
    const grammar = brokenGrammar(program, row, type, flag.value);
    if (grammar) {
      const message = `The flag ${flag.name} must be ${grammar.wanted}, not ${shown(flag.value)}.`;
      const meantValue = type === 'duration' && /^\d+$/.test(flag.value) ? `${flag.value}s` : undefined;
      const advice = meantValue ? ` Type ${meantValue} for seconds.` : '';
      yield refusalOf(flag, { message: message + advice, meantValue });
    } else if (row === 'feature-gates' && program !== 'etcd') gates.push(flag);
  }
  yield* gateRefusals(program, gates, minor);
  if (program === 'kube-apiserver') yield* apiServerConflicts(flags, minor);
}

/** Judges a mapping of flags, such as `extraArgs`, in which a list repeats its flag. */
export function* argumentRefusals(
  mapping: Mapping,
  parent: Path,
  judge: (flags: readonly Flag[]) => Iterable<UpstreamRefusal>,
): Iterable<UpstreamRefusal> {
  const flags: Flag[] = [];
  for (const [key, given] of mapping) {
    const name = pythonStr(key);
    const path = [...parent, name];
    for (const value of isList(given) ? given : given === null ? [] : [given]) {
      if (isList(value) || isMapping(value)) {
        const message = `The flag ${name} takes a value or a list of values, not ${withType(value)}.`;
        yield { topic: 'flag', path, message };
      } else flags.push({ name, value: renderedFlag(value), path });
    }
  }
  yield* judge(flags);
}
