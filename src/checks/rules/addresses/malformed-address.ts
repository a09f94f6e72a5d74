import type { Rule } from '../../../findings/rule';
import type { KeyQuirks } from '../../../findings/target';
import { keyName, shown } from '../../../findings/wording';
import { isAddress } from '../../../net/address';
import { parseCidr } from '../../../net/subnet';
import { textOf } from '../../../yaml/plain';
import type { Path } from '../../../yaml/value';

function flaw(type: string, text: string, path: Path, quirks: KeyQuirks): string | undefined {
  const isIpv6 = /:.*:/.test(text);
  if (type === 'cidr')
    return parseCidr(text) ? undefined : `a range such as ${isIpv6 ? 'fd00:20::/64' : '10.0.0.0/24'}`;
  // A nameserver on the link is named with its device.
  if (isAddress(isIpv6 && /dns|name_servers/.test(path.join()) ? text.replace(/%[\w.-]+$/, '') : text))
    return undefined;
  const isValid = quirks.takesPrefix?.test(keyName(path)) && parseCidr(text);
  // A host, and a parameter for all we know, may be a name instead.
  const mayBeName =
    (type === 'host' || path[0] === '_param') && !/^\d+[.,]\d|^[\da-f]*:[\da-f]*:/i.test(text);
  return isValid || mayBeName ? undefined : `an ${isIpv6 ? 'IPv6' : 'IPv4'} address`;
}

function useOf(path: Path): string {
  const name = String(path.findLast((step) => typeof step === 'string'));
  if (/dns|name_servers/.test(name)) return 'a nameserver';
  return /(^|_)(address6?|host)$/.test(name) ? 'an address' : `its ${name}`;
}

export default {
  id: 'malformed-address',
  severity: 'error',
  explanation:
    'An IPv4 address is four numbers from 0 to 255, without leading zeros. No address has a prefix length; a range has a prefix length. Newer Salt drops a bad address without a word.',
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
      part: (piece) => (/[.:]/.test(piece) ? !isAddress(piece) : Number(piece) > 32),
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
