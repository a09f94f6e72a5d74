import ipaddr from 'ipaddr.js';
import { isAddress } from '../../../../net/address';
import type { PillarKey } from '../../../../spec/pillar-key';
import { pythonEquals, pythonStr } from '../../../../yaml/python';
import { Float, isList, isMapping } from '../../../../yaml/value';

/** The text that Salt writes for a setting, or undefined where it silently leaves the line out. */
export type Reader = (key: PillarKey) => string | undefined;

/** Python's `int()`. Text that is no number gives undefined; other types fail the state. */
export function integerOf(key: PillarKey): number | undefined {
  const { value } = key;
  if (typeof value === 'string') return /^\s*[-+]?\d+\s*$/.test(value) ? Number(value) : undefined;
  if (value instanceof Float) return Math.trunc(value.value);
  if (value !== null && typeof value !== 'object') return Number(value);
  key.expected('a number');
  return undefined;
}

export const count: Reader = (key) => {
  const number = integerOf(key);
  return number ? String(number) : undefined;
};

function address(isValid: (text: string) => boolean, bits: number): Reader {
  return ({ value }) => {
    if (typeof value !== 'string') return undefined;
    const [host = '', prefix = String(bits), ...rest] = value.split('/');
    const fits = /^\d+$/.test(prefix) && Number(prefix) >= 1 && Number(prefix) <= bits;
    return rest.length === 0 && fits && isValid(host) ? value : undefined;
  };
}

export const ipv4Address = address(isAddress, 32);
export const ipv6Address = address((text) => !text.includes('%') && ipaddr.IPv6.isValid(text), 128);

function prefixLength(key: PillarKey, bits: number): string | undefined {
  const number = integerOf(key) ?? 0;
  return number > 0 && number <= bits ? String(number) : undefined;
}

/** Salt takes any address whose parts descend, compared as text, for a netmask. */
export const ipv4Netmask: Reader = (key) => {
  const dotted = ipv4Address(key);
  const descends = dotted?.split('.').every((part, index, parts) => part <= (parts[index - 1] ?? part));
  return descends ? dotted : prefixLength(key, 32);
};

export const ipv6Netmask: Reader = (key) => prefixLength(key, 128);

export const macAddress: Reader = (key) => {
  const { value } = key;
  if (typeof value === 'string') {
    return /^[\da-f]{1,2}([-:.])(?:[\da-f]{1,2}\1){4}[\da-f]{1,2}$/i.test(value) ? value : undefined;
  }
  key.fail(`reaches Salt as ${key.text()}, which is not a MAC address`);
  return undefined;
};

export const anyText: Reader = (key) => (key.isTrue() ? key.text() : undefined);

/** Text and lists are written. A number is not, however valid. */
export const words: Reader = ({ value }) => {
  if (isList(value)) return value.map(pythonStr).join(' ') || undefined;
  if (isMapping(value)) return [...value.keys()].map(pythonStr).join(' ') || undefined;
  return typeof value === 'string' ? value.trim().split(/\s+/).join(' ') || undefined : undefined;
};

export const onOrOff: Reader = (key) => {
  const isAnyOf = (...choices: (string | boolean)[]): boolean =>
    choices.some((choice) => pythonEquals(key.value, choice));
  if (isAnyOf(true, 'yes', 'on', 'true', '1')) return 'on';
  if (isAnyOf(false, 'no', 'off', 'false', '0')) return 'off';
  key.expected('on or off');
  return undefined;
};
