import type { Rule } from '../../../findings/rule';
import type { KeyQuirks } from '../../../findings/target';
import { keyName, shown } from '../../../findings/wording';
import { isAddress } from '../../../net/address';
import { parseCidr } from '../../../net/subnet';
import { textOf } from '../../../yaml/plain';
import type { Path } from '../../../yaml/value';

const ipv6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*(\/\d+)?$/i;

function flaw(type: string, text: string, path: Path, quirks: KeyQuirks): string | undefined {
  if ((type !== 'cidr' && isAddress(text)) || ipv6.test(text)) return undefined;
  if (type === 'cidr') return parseCidr(text) ? undefined : 'a range such as 10.0.0.0/24';
  const isValid = quirks.takesPrefix?.test(keyName(path)) && parseCidr(text);
  // A host, and a parameter for all we know, may be a name instead.
  const mayBeName = (type === 'host' || path[0] === '_param') && !/^\d+[.,]\d/.test(text);
  return isValid || mayBeName ? undefined : 'an IPv4 address';
}

function useOf(path: Path): string {
  const name = String(path.findLast((step) => typeof step === 'string'));
  if (/dns|name_servers/.test(name)) return 'a nameserver';
  return /(^|_)(address|host)$/.test(name) ? 'an address' : `its ${name}`;
}

export default {
  id: 'malformed-address',
  severity: 'error',
  explanation:
    'An address is four numbers from 0 to 255, without leading zeros or a prefix length; a range has a prefix length. Newer Salt drops a bad address without a word.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens3:\n          gateway: 10.10.0.300',

  checkKey({ key, path, value, target }) {
    if (!key || !['address', 'host', 'cidr'].includes(key.type) || key.unread) return undefined;
    const isNeeded = path.at(-1) === 'address' && path[0] !== '_param';
    const text = value === null && isNeeded ? '' : textOf(value);
    const wanted =
      text === undefined || (text === '' && !isNeeded)
        ? undefined
        : flaw(key.type, text, path, target.checks.quirks);
    if (!wanted) return undefined;
    return {
      message: `${text === '' ? 'An empty value' : shown(value)} is not ${wanted}, so the node cannot use it as ${useOf(path)}.`,
      path,
      part: (piece) => (piece.includes('.') ? !isAddress(piece) : Number(piece) > 32),
    };
  },
  *checkSettings(node) {
    for (const { engine, ranges } of node.spec.engines) {
      for (const { kind, prefixAt } of ranges) {
        const prefix = prefixAt && node.text(prefixAt);
        if (prefix === undefined || parseCidr(`0.0.0.0/${prefix}`)) continue;
        const message = `${prefixAt?.at(-1)} is ${shown(prefix)}, which is not a prefix length from 0 to 32, so ${engine.name} gets no ${kind}.`;
        yield { message, path: prefixAt };
      }
    }
  },
} satisfies Rule;
