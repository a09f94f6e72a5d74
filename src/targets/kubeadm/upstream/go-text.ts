import { bothFamilies, isAddress } from '../../../net/address';
import { parseCidr, type Cidr } from '../../../net/subnet';

const secondsIn: Readonly<Record<string, number>> = { ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const durationPart = /(\d+\.?\d*|\.\d+)(ns|[uµμ]s|ms|s|m|h)/g;
const longestDuration = 2 ** 63 / 1e9;

/** The seconds in a duration as Go reads it, such as `1h30m`. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0;
  if (unsigned === '' || unsigned.replace(durationPart, '') !== '') return undefined;
  let seconds = 0;
  for (const [, count, unit = ''] of unsigned.matchAll(durationPart))
    seconds += Number(count) * (secondsIn[unit.replace(/[µμ]/, 'u')] ?? 0);
  if (seconds >= longestDuration) return undefined;
  return (text.startsWith('-') ? -1 : 1) * (Math.round(seconds * 1e9) / 1e9);
}

const decimalSuffixes = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** The amount in a Kubernetes quantity, such as `500m` or `1Gi`. */
export function parseQuantity(text: string): number | undefined {
  const match = /^([+-]?\d*(?:\.\d*)?)(?:([KMGTPE])i|[eE]([+-]?\d+)|([numkMGTPE]?))$/.exec(text);
  if (!match || text === '') return undefined;
  const [, digits, binary, exponent, decimal = ''] = match;
  const factor = binary
    ? 1024 ** ('KMGTPE'.indexOf(binary) + 1)
    : 10 ** (exponent ? Number(exponent) : 3 * (decimalSuffixes.indexOf(decimal) - 3));
  return (Number(digits) || 0) * factor;
}

/** Kubernetes still reads `010.0.0.1`, as decimal. */
const withoutLeadingZeros = (text: string): string => text.replace(/(?<=^|[./])0+(?=\d+($|[./]))/g, '');

export function isIp(text: string): boolean {
  return isAddress(withoutLeadingZeros(text), bothFamilies);
}

export function parseRange(text: string): Cidr | undefined {
  return parseCidr(withoutLeadingZeros(text), bothFamilies);
}

/** Reads `host:port` and `[fd00::1]:port`. Any other text is all host. */
export function splitHostPort(text: string): { host: string; port: string | undefined } {
  const [, bracketed, plain, port] = /^(?:\[([^[\]]*)\]|([^:[\]]*)):([^:[\]]*)$/.exec(text) ?? [];
  return { host: bracketed ?? plain ?? text, port };
}

export function isPort(text: string): boolean {
  return /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65535;
}

export function isSubdomain(text: string): boolean {
  return text.length <= 253 && text.split('.').every((part) => /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/.test(part));
}

/** The scheme of a URL that Go can read: empty where it has none. */
export function schemeOf(text: string): string | undefined {
  const [, scheme = '', host = ''] =
    /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/(?:[^/?#]*@)?([^/?#]*))?/i.exec(text) ?? [];
  const isHost = /^(\[.*\]|[^\s\\^`{|}]*?)(:\d*)?$/.test(host) && /(^[^:]*|:\d*|\])$/.test(host);
  const isUrl = isHost && !/\p{Cc}|%(?![\da-f]{2})/iu.test(text) && (scheme !== '' || !/^[^/]*:/.test(text));
  return isUrl ? scheme.toLowerCase() : undefined;
}
