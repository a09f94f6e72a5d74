import type { Rule } from '../../../findings/rule';
import { keyName, withType } from '../../../findings/wording';
import type { Key } from '../../../spec/key';
import { textOf } from '../../../yaml/plain';
import { isList, isMapping, type Value } from '../../../yaml/value';

function expected({ type }: Key, value: Value): string | undefined {
  const isCollection = isList(value) || isMapping(value);
  if (type === 'mapping') return isMapping(value) ? undefined : 'a mapping';
  if (type === 'list') return isList(value) || typeof value === 'string' ? undefined : 'a list';
  if (type === 'boolean') return isCollection ? 'true or false' : undefined;
  if (type === 'integer') return /^-?\d+$/.test(textOf(value) ?? '') ? undefined : 'a whole number';
  return type !== 'any' && (isCollection || typeof value === 'boolean') ? 'a text' : undefined;
}

export default {
  id: 'wrong-type',
  severity: 'error',
  explanation:
    'Each key that the formulas read holds a mapping, a list or one value. Mind the indentation, and that YAML reads yes, no, on and off as booleans.',
  example: 'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          mtu: jumbo',

  checkKey({ key, path, value, target }) {
    const wanted = key && value !== null && path[0] !== '_param' ? expected(key, value) : undefined;
    if (!wanted) return undefined;
    const found = isMapping(value) ? 'a mapping' : withType(value);
    return {
      message: `${keyName(path)} is ${found}, and the ${target.checks.reader} needs ${wanted} there to write a working file.`,
      path,
    };
  },
} satisfies Rule;
