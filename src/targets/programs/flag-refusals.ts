import { shown, typed } from '../../findings/wording';
import { anyTime } from '../../grammar/durations';
import { type Grammar, grammarOf } from '../../grammar/grammar';
import { isKubeletLabel } from '../../grammar/labels';
import { isUnresolved } from '../../spec/sourced';
import { pythonStr } from '../../yaml/python';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';
import { Gates } from './feature-gates';
import { markProblem, taintProblem } from './node-marks';
import { explainAbsence, type UpstreamRefusal } from './refusal';
import { rowsAt, type TableName } from './tables';

const truth = /^(1|t|T|true|True|TRUE)$/;
const boolean = grammarOf(/^([01tfTF]|[tT]rue|TRUE|[fF]alse|FALSE)$/, 'true or false');

function wholeNumber(bits: number): Grammar {
  const pattern = /^[+-]?(0[0-7_]*|[1-9][\d_]*|0x[\da-f_]+|0o[0-7_]+|0b[01_]+)$/i;
  return {
    wanted: `a whole number of up to ${bits} bits`,
    fits: (text) => pattern.test(text) && Number(text.replace(/[+_-]/g, '')) < 2 ** (bits - 1),
  };
}

const grammars: Readonly<Record<string, Grammar>> = {
  bool: boolean,
  int32: wholeNumber(32),
  int64: wholeNumber(64),
  duration: anyTime,
};

/** A flag's value as it is rendered. */
export const renderedFlag = (value: Value): string =>
  typeof value === 'boolean' ? String(value) : pythonStr(value);

/** The items of `a=1,b=2`. One without `=` has no value. */
function pairsIn(text: string): [string, string | undefined][] {
  return text
    .split(',')
    .filter(Boolean)
    .map((pair) => {
      const [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(pair) ?? [];
      return [name.trim(), value?.trim()];
    });
}

function* gateRefusals(program: string, text: string, minor: number, path: Path): Iterable<UpstreamRefusal> {
  const given = new Map<string, boolean>();
  for (const [name, value = ''] of pairsIn(text)) {
    if (boolean.fits(value))
      given.set(program === 'kubelet' ? name : name.replace(/^(kube)?:/, ''), truth.test(value));
    else
      yield {
        topic: 'gate',
        path,
        message: `The feature gate ${shown(name)} must be followed by =true or =false.`,
      };
  }
  for (const { topic, message, severity } of new Gates('gates', minor, given).refusals(program, () => path))
    yield { topic, path, message, severity };
}

function labelProblem([name, value = '']: [string, string | undefined]): string | undefined {
  if (isKubeletLabel(name)) return markProblem('label', name, value);
  return `The kubelet refuses the reserved label ${name} in node-labels. Put it in kubeadm:node:labels, and the playbook sets it.`;
}

function valueProblem(name: string, type: string | undefined, value: Value): string | undefined {
  if (isList(value) || isMapping(value))
    return `The flag ${name} takes a value or a list of values, not ${typed(value)}.`;
  const text = renderedFlag(value);
  const grammar = grammars[type ?? ''];
  if (grammar && !grammar.fits(text))
    return `The flag ${name} must be ${grammar.wanted}, not ${shown(value)}.`;
  if (name === 'node-labels') return pairsIn(text).map(labelProblem).find(Boolean);
  if (name !== 'register-with-taints' || text === '') return undefined;
  return text.split(',').map(taintProblem).find(Boolean);
}

function nameRefusal(
  program: TableName | 'unlisted',
  name: string,
  minor: number,
): Omit<UpstreamRefusal, 'topic' | 'path'> | undefined {
  const bare = name.replace(/^-+/, '');
  if (bare === '') return { message: 'A flag has no name.' };
  if (bare !== name)
    return { message: `Write the flag ${name} without its dashes: kubeadm adds them.`, meantName: bare };
  const row = name.replaceAll('_', '-');
  if (program === 'unlisted' || rowsAt(program, minor).has(row)) return undefined;
  const others = rowsAt(program, minor).keys();
  return explainAbsence(`${program} 1.${minor} has no flag ${name}`, name, {
    table: program,
    minor,
    row,
    others,
  });
}

/** What a program would refuse in a mapping of its flags. A list repeats its flag. */
export function* flagRefusals(
  program: TableName | 'unlisted',
  flags: Mapping,
  minor: number,
  parent: Path,
): Iterable<UpstreamRefusal> {
  for (const [key, given] of flags) {
    if (given === null) continue;
    const name = pythonStr(key);
    const path = [...parent, name];
    const refusal = nameRefusal(program, name, minor);
    if (refusal) {
      yield { topic: 'flag', path, isAboutKey: true, ...refusal };
      continue;
    }
    const type = program === 'unlisted' ? undefined : rowsAt(program, minor).get(name.replaceAll('_', '-'));
    const values = (isList(given) ? given : [given]).filter((value) => !isUnresolved(value));
    const message = values.map((value) => valueProblem(name, type, value)).find(Boolean);
    if (message) yield { topic: 'flag', path, message };
    else if (type && name === 'feature-gates')
      yield* gateRefusals(program, values.map(renderedFlag).join(), minor, path);
  }
}
