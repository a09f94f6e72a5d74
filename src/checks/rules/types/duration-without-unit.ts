import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { keyName, shown } from '../../../findings/wording';
import { anyTime } from '../../../grammar/durations';
import { textOf } from '../../../yaml/plain';

export default {
  id: 'duration-without-unit',
  severity: 'error',
  explanation: 'The kubelet wants a unit with every duration, such as 5s or 1m30s.',
  example: 'parameters:\n  kubernetes:\n    pool:\n      kubelet:\n        frequency: 5',

  checkKey({ key, path, value }) {
    const text = key?.type === 'duration' ? textOf(value) : undefined;
    if (text === undefined || anyTime.fits(text)) return undefined;
    return {
      message: `${keyName(path)} is ${shown(value)}, without a unit such as s, so the kubelet does not start.`,
      path,
      fix: /^\d+$/.test(text) ? changeValue(value, `${text}s`, `Write ${text}s`) : undefined,
    };
  },
} satisfies Rule;
