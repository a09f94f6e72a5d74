import { keyName, shown } from '../../findings/wording';
import { itemsOf, splitPair } from '../../grammar/flag-values';
import { isKubeletLabel, splitTaint } from '../../grammar/labels';
import { isUnresolved } from '../../spec/sourced';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';
import {
  canonicalName,
  type Flag,
  type FlagProblem,
  type FlagRefusal,
  flagRefusals,
  refusalOf,
} from './flag-refusals';
import { fieldValue, flagFields, repeated, separatorOf } from './kubelet-flag-fields';
import { kubeletRefusals } from './kubelet-refusals';
import { markProblem, taintProblem } from './node-marks';
import type { UpstreamRefusal } from './refusal';

function labelProblem(text: string, minor: number): FlagProblem | undefined {
  const [item, value = ''] = splitPair(text);
  const message =
    minor >= 16 && !isKubeletLabel(item)
      ? `From 1.16 the kubelet refuses the reserved label ${item} in node-labels.`
      : markProblem('label', item, value);
  return message === undefined ? undefined : { message, item };
}

function registeredTaintProblem(text: string, minor: number): string | undefined {
  const taint = splitTaint(text);
  if (!taint || taint.value !== undefined || minor >= 15) return taintProblem(text);
  return `Before 1.15 the taint ${shown(text)} needs an = even without a value: write ${taint.key}=:${taint.effect}.`;
}

/** The first minor version without the code for a cloud; the rest went in 1.31. */
const cloudRemovedIn = new Map([
  ['openstack', 26],
  ['aws', 27],
]);

/** What no field of the configuration has to say of a flag's value. */
function* valueProblems(name: string, text: string, minor: number): Iterable<FlagProblem> {
  const separator = separatorOf(name);
  for (const item of itemsOf(text)) {
    const label = name === 'node-labels' && labelProblem(item, minor);
    const taint = name === 'register-with-taints' && registeredTaintProblem(item, minor);
    if (label) yield label;
    if (taint) yield { message: taint };
    if (separator && name !== 'feature-gates' && !item.includes(separator))
      yield { message: `Each item of ${name} must be a name, ${separator} and a value, not ${shown(item)}.` };
  }
  if (name === 'container-runtime' && text !== 'remote' && minor >= 24 && minor < 27)
    yield { message: `From 1.24 the only container-runtime is remote, not ${shown(text)}.` };
  if (
    name === 'cloud-provider' &&
    !['', 'external'].includes(text) &&
    minor >= (cloudRemovedIn.get(text) ?? 31)
  )
    yield { message: `The cloud-provider ${text} is no longer built in, and needs a controller manager.` };
}

function withField(config: Value | undefined, [step, ...below]: Path, value: Value): Value {
  if (step === undefined) return value;
  const members = new Map(isMapping(config) ? config : []);
  const name = String(step);
  // Gates add to those of the file. Any other flag replaces its field.
  const whole = name === 'featureGates' ? repeated(members.get(name), value) : value;
  return members.set(name, withField(members.get(name), below, whole));
}

const flagOfField = new Map([...flagFields].map(([name, { field }]) => [field, name]));

/** The field that a path is, or lies under. */
function fieldAt(path: Path): string {
  return path.map((_, last) => path.slice(0, last + 1).join('.')).find((row) => flagOfField.has(row)) ?? '';
}

/** A message about fields, with the names of their flags. */
function inFlagWords({ message, path }: UpstreamRefusal, isFlag: (field: string) => boolean): string {
  const field = fieldAt(path);
  const flag = `--${flagOfField.get(field)}`;
  const [part] = path.slice(field.split('.').length);
  const subject = part === undefined ? flag : `${typeof part === 'number' ? 'Each item' : part} of ${flag}`;
  const start = `${keyName(path)} `;
  const told =
    isFlag(field) && message.startsWith(start) ? `${subject} ${message.slice(start.length)}` : message;
  return told.replace(/\b[a-z]+[A-Z]\w+/g, (word) => (isFlag(word) ? `--${flagOfField.get(word)}` : word));
}

/**
 * What the kubelet of Kubernetes 1.`minor` would refuse in its flags. A flag that stands for a field is
 * judged as that field, over the `config` file where there is one.
 */
export function kubeletFlagRefusals<F extends Flag>(
  flags: readonly F[],
  minor: number,
  config?: Mapping,
): FlagRefusal<F>[] {
  const refusals = [...flagRefusals('kubelet', flags, minor)];
  const unread = new Set(refusals.map(({ flag }) => flag));
  const given = new Map<string, { value: Value; setters: F[] }>();
  for (const flag of flags) {
    const [name, text = 'true'] = [canonicalName(flag), flag.value];
    if (!unread.has(flag) && !isUnresolved(text))
      for (const problem of valueProblems(name, text, minor)) refusals.push(refusalOf(flag, problem));
    const field = flagFields.get(name)?.field;
    if (!field || name === 'register-with-taints') continue;
    const { value: earlier, setters = [] } = given.get(field) ?? {};
    // What cannot be read stays a text, so that nothing is concluded from its field.
    const value = isUnresolved(text) ? text : repeated(earlier, fieldValue(name, text));
    given.set(field, { value, setters: [flag, ...setters] });
  }

  const merged = [...given].reduce<Value>(
    (above, [field, { value }]) => withField(above, field.split('.'), value),
    config ?? new Map(),
  );
  const isFlag = (field: string): boolean => (config ? given.has(field) : flagOfField.has(field));
  for (const refusal of kubeletRefusals(merged, minor, new Set(given.keys()))) {
    const paths = [refusal.path, ...(refusal.related ?? [])];
    const flag = paths.map((path) => setterOf(given, path)).find(Boolean);
    if (!flag || unread.has(flag) || !['value', 'conflict'].includes(refusal.topic)) continue;
    refusals.push(
      refusalOf(flag, {
        topic: refusal.topic === 'conflict' ? 'conflict' : 'flag',
        message: inFlagWords(refusal, isFlag),
        severity: refusal.severity,
      }),
    );
  }
  return refusals.sort((a, b) => flags.indexOf(a.flag) - flags.indexOf(b.flag));
}

/** Of a repeated flag, the one that holds the entry or the item at a path, or else the last. */
function setterOf<F extends Flag>(
  given: ReadonlyMap<string, { value: Value; setters: F[] }>,
  path: Path,
): F | undefined {
  const { value, setters = [] } = given.get(fieldAt(path)) ?? {};
  const part = isList(value) ? value[Number(path.at(-1))] : path.at(-1);
  return setters.find((flag) => typeof part === 'string' && flag.value?.includes(part)) ?? setters[0];
}
