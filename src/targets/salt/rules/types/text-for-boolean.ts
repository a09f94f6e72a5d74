import { respell } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, withType } from '../../../../findings/wording';

const meanings: [RegExp, boolean][] = [
  [/^(true|yes|y|on|enabled?|1)$/i, true],
  [/^(false|no|n|off|disabled?|none|0)$/i, false],
];

export default {
  id: 'text-for-boolean',
  severity: 'warning',
  explanation:
    'A formula takes any text as true, even "false", and writes it into JSON as a string. Write true or false, without quotes.',
  example: "parameters:\n  kubernetes:\n    master:\n      unschedulable: 'false'",

  checkKey({ key, path, value }) {
    // A parameter may feed a key that wants text, so it is judged where it is used.
    if (key?.type !== 'boolean' || typeof value !== 'string' || path[0] === '_param') return undefined;
    const meant = meanings.find(([pattern]) => pattern.test(value))?.[1];
    const isFlag = path.at(-2) === 'kubelet' && /^(true|false|True|False)$/.test(value);
    const effect =
      keyName(path) === 'docker:host:experimental'
        ? 'daemon.json gets a string, and Docker does not start'
        : isFlag || meant === true
          ? 'it works only by luck'
          : `the formula takes it as ${value !== ''}`;
    return {
      message: `${keyName(path)} is ${withType(value)}, not a boolean, so ${effect}.`,
      path,
      severity: effect.includes('Docker') ? 'error' : 'warning',
      fix: meant === undefined ? undefined : respell(path, value, meant, `Write ${meant} without quotes`),
    };
  },
} satisfies Rule;
