import { familyOf } from '../../../net/address';
import { isIp, isSubdomain, parseDuration, parseQuantity, parseRange } from './go-text';

/** What a scalar must look like. */
export interface TextShape {
  /** Ends the sentence "It must be …". */
  readonly wanted: string;
  readonly fits: (text: string) => boolean;
}

export function shapeOf(pattern: RegExp, wanted: string): TextShape {
  return { wanted, fits: (text) => pattern.test(text) };
}

export function timeWhere(wanted: string, holds: (seconds: number) => boolean): TextShape {
  return { wanted, fits: (text) => holds(parseDuration(text) ?? NaN) };
}

export function amountWhere(wanted: string, holds: (amount: number) => boolean): TextShape {
  return { wanted, fits: (text) => holds(parseQuantity(text) ?? NaN) };
}

export const anyTime = timeWhere('a time in h, m, s or ms, such as 90s or 1h30m', Number.isFinite);
export const timeFromZero = timeWhere(
  'a time of 0s or more, such as 90s or 1h30m',
  (seconds) => seconds >= 0,
);
export const anyAmount = amountWhere('a quantity, such as 500m, 100M or 1Gi', (amount) => !isNaN(amount));
export const ipAddress: TextShape = { wanted: 'an IP address', fits: isIp };
export const absolutePath = shapeOf(/^\//, 'a path that starts with /');

export const subdomain: TextShape = {
  wanted: 'a name in lower-case letters, digits, hyphens and dots',
  fits: isSubdomain,
};

export const addressRange: TextShape = {
  wanted: 'a range, such as 10.20.0.0/24',
  fits: (text) => parseRange(text) !== undefined,
};

export const rangePerFamily: TextShape = {
  wanted: 'a range such as 10.96.0.0/16, or one of each family with only a comma between',
  fits(text) {
    const families = text
      .split(',')
      .map((part) => parseRange(part))
      .map((range) => range && familyOf(range.first));
    return !families.includes(undefined) && new Set(families).size === families.length;
  },
};

const labelWord = /^[a-z0-9]([\w.-]{0,61}[a-z0-9])?$/i;

export const labelValue: TextShape = {
  wanted: 'up to 63 letters, digits, dots, hyphens and underscores, with a letter or digit at each end',
  fits: (text) => text === '' || labelWord.test(text),
};

export const labelName: TextShape = {
  wanted: 'a name such as rack or example.org/rack, of up to 63 characters after the slash',
  fits(text) {
    const [name = '', prefix, ...more] = text.split('/').reverse();
    return more.length === 0 && labelWord.test(name) && (prefix === undefined || isSubdomain(prefix));
  },
};

const hostPart = '[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?';
const registryHost = String.raw`(?:${hostPart}(?:\.${hostPart})*|\[[a-fA-F0-9:]+\])(?::\d+)?`;
const pathPart = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';

export const imageRepository = shapeOf(
  new RegExp(`^(?:${registryHost}|${pathPart})(?:/${pathPart})*$`),
  'a host and a lower-case path with no scheme or tag, such as registry.example.org/k8s',
);
