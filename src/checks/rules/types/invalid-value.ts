import { changeValue, respell } from '../../../findings/edit-entry';
import { nearest } from '../../../findings/nearest';
import type { Rule } from '../../../findings/rule';
import { keyName, listed, shown, suggesting } from '../../../findings/wording';
import { formats } from '../../../spec/formats';
import { textOf } from '../../../yaml/plain';

export default {
  id: 'invalid-value',
  severity: 'error',
  explanation: 'Some keys take one of a few words, a number within limits, or a MAC address.',
  example: 'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          proto: statik',

  checkKey({ key, path, value }) {
    const text = textOf(value);
    const isLimited = key && (key.choices ?? key.range ?? key.type === 'mac');
    if (!isLimited || text === undefined || path[0] === '_param') return undefined;
    const start = `${keyName(path)} is ${shown(value)}`;
    if (key.choices && key.type === 'text' && !key.choices.includes(text)) {
      const near = nearest(text, key.choices);
      return {
        message: `${start}, which is not ${listed(key.choices, 'or', 6).replace(/\d+ more$/, 'the like')}, so it cannot be applied${suggesting(near?.name)}`,
        path,
        fix:
          near &&
          (near.name === text.toLowerCase()
            ? respell(path, value, near.name)
            : changeValue(value, near.name)),
      };
    }
    const [least, most] = key.range ?? [-Infinity, Infinity];
    if (Number(text) < least || Number(text) > most) {
      return { message: `${start}, outside ${least} to ${most}, so it is refused on the node.`, path };
    }
    if (key.type !== 'mac' || typeof value !== 'string' || !formats.mac(value)) return undefined;
    return { message: `${start}, which is not a MAC address, so the interface does not come up.`, path };
  },
} satisfies Rule;
