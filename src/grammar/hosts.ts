import { bothFamilies, familyOf, isAddress } from '../net/address';
import { type Cidr, parseCidr } from '../net/subnet';
import type { Grammar } from './grammar';

/** Kubernetes still reads `010.0.0.1`, as decimal. */
const withoutLeadingZeros = (text: string): string => text.replace(/(?<=^|[./])0+(?=\d+($|[./]))/g, '');

function isIp(text: string): boolean {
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

function isPort(text: string): boolean {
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

export const ipAddress: Grammar = { wanted: 'an IP address', fits: isIp };

export const subdomain: Grammar = {
  wanted: 'a name in lower-case letters, digits, hyphens and dots',
  fits: isSubdomain,
};

export const addressRange: Grammar = {
  wanted: 'a range, such as 10.20.0.0/24',
  fits: (text) => parseRange(text) !== undefined,
};

export const rangePerFamily: Grammar = {
  wanted: 'a range such as 10.96.0.0/16, or one of each family with only a comma between',
  fits(text) {
    const families = text
      .split(',')
      .map((part) => parseRange(part))
      .map((range) => range && familyOf(range.first));
    return !families.includes(undefined) && new Set(families).size === families.length;
  },
};

export const certificateName: Grammar = {
  wanted: 'an IP address or a lower-case name with no port, such as api.example.org or *.example.org',
  fits: (text) => isIp(text) || (text.length <= 253 && isSubdomain(text.replace(/^\*\./, ''))),
};

export const endpoint: Grammar = {
  wanted: 'an IP address or a lower-case name, with a port if need be',
  fits(text) {
    const { host, port } = splitHostPort(text);
    return (isIp(host) || isSubdomain(host)) && (!port || isPort(port));
  },
};

export const url: Grammar = {
  wanted: 'a URL, such as https://10.20.0.5:2379',
  fits: (text) => Boolean(schemeOf(text)),
};

export const listener: Grammar = {
  wanted: 'an IP address, with a port if need be, such as 0.0.0.0:10249',
  fits(text) {
    const { host, port } = splitHostPort(text);
    return isIp(host) && (port === undefined || isPort(port));
  },
};

export const portRange: Grammar = {
  wanted: 'a rising range of ports, such as 30000-32767',
  fits(text) {
    const [, first, sign, second = first] = /^(\d+)(?:([+-])(\d+))?$/.exec(text) ?? [];
    const last = Number(second) + (sign === '+' ? Number(first) : 0);
    return Number(first) <= last && last <= 65535;
  },
};

/** `wanted` ends in an example of it. */
export function urlOf(schemes: readonly string[], example: string): Grammar {
  return {
    wanted: `a URL such as ${example}`,
    fits(text) {
      const [, authority = ''] = /^\w+:\/\/(?:[^/?#]*@)?([^/?#]*)\S*$/.exec(text) ?? [];
      const { host, port } = splitHostPort(authority);
      return schemes.includes(schemeOf(text) ?? '') && host !== '' && (!port || isPort(port));
    },
  };
}

export const webUrl = urlOf(['http', 'https'], 'https://host.example.org');
