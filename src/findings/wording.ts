import { formatAddress } from '../net/address';
import type { Cidr } from '../net/subnet';
import type { ServingRange } from '../spec/node-spec';
import { pythonStr } from '../yaml/python';
import { isList, isMapping, type Path, type Value } from '../yaml/value';

const longestShown = 80;

/** A value inside a sentence: on one line, and in quotes unless it is one plain word. */
export function shown(value: Value | undefined): string {
  if (value === undefined || value === null) return 'empty';
  const text = pythonStr(value);
  const short = text.length > longestShown ? `${text.slice(0, longestShown)}…` : text;
  if (typeof value === 'boolean') return String(value);
  return typeof value === 'string' && !/^[\w.:/@=+-]+$/.test(text) ? JSON.stringify(short) : short;
}

export function quotedText(text: string): string {
  return JSON.stringify(text.slice(0, longestShown));
}

/** A value with its type, such as `the text "false"`. */
export function withType(value: Value): string {
  if (value === null) return 'empty';
  if (typeof value === 'string') return `the text ${quotedText(value)}`;
  const type = isList(value)
    ? 'list'
    : isMapping(value)
      ? 'mapping'
      : typeof value === 'boolean'
        ? 'boolean'
        : 'number';
  return `the ${type} ${shown(value)}`;
}

export function keyName(path: Path): string {
  return path.join(':');
}

/** `a, b and c`, or `a, b, c and 7 more`. */
export function listed(items: readonly string[], joiner = 'and', most = 4): string {
  const parts =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} ${joiner} ${parts.at(-1)}`;
}

/** Ends a sentence, with a suggestion where there is one. */
export function suggesting(name: string | undefined): string {
  return name === undefined ? '.' : `; did you mean ${name}?`;
}

export const rangeNames: Readonly<Record<ServingRange['kind'], string>> = {
  services: 'service range',
  pods: 'pod range',
  public: 'public range',
  bridge: 'Docker bridge',
};

/** With its host bits, as it was written. */
export function rangeText({ address, prefix }: Cidr): string {
  return `${formatAddress(address)}/${prefix}`;
}
