import type { Rule } from '../../../findings/rule';
import { keyName, shown } from '../../../findings/wording';
import { type Format, formats } from '../../../spec/formats';
import { textOf } from '../../../yaml/plain';

/** The node takes more than these allow, or ignores what breaks them. */
const lenient: readonly Format[] = ['checksum', 'command', 'interface', 'registry', 'resolverOption'];

export default {
  id: 'malformed-value',
  severity: 'error',
  explanation:
    'A value in a file must have the form that its field asks for: an image has no scheme and a path in lower case, a URL has a scheme and a host, and a port is at most 65535.',
  example: 'parameters:\n  etcd:\n    server:\n      image: https://registry.lab/etcd:v3.3',
  isLastResort: true,
  isVeryLastResort: true,

  checkKey({ key, parent, path, value }) {
    if (!key || key.type === 'list') return undefined;
    const format = key.format ?? (key === parent.each ? parent.format : undefined);
    // A block of lines ends in a line break, which a field would trim.
    const text = format && textOf(value)?.replace(/\n+$/, '');
    const advice = format && text && formats[format](text);
    if (!advice) return undefined;
    // A key may have been pasted for a certificate, and a URL may hold a password.
    const isPrivate = /-----|:\/\/[^/]*@/.test(text);
    return {
      message: `${keyName(path)} ${isPrivate ? 'is malformed' : `cannot be ${shown(value)}`}. ${advice}`,
      path,
      severity: lenient.includes(format) ? 'warning' : 'error',
    };
  },
} satisfies Rule;
