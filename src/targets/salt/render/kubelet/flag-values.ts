import { bothFamilies, isAddress } from '../../../../net/address';
import type { Value } from '../../../../yaml/value';

export const expectedValue = {
  text: 'a value',
  boolean: 'true or false',
  integer: 'a whole number',
  duration: 'a duration with its unit, such as 5s',
  address: 'an IP address',
  list: 'a list with commas',
  pairs: 'pairs such as a=b,c=d',
  thresholds: 'thresholds such as memory.available<100Mi',
  gates: 'gates such as Name=true',
  taints: 'taints such as key=value:NoSchedule',
};

/** How a flag's text is read. */
export type ValueKind = keyof typeof expectedValue;

const duration = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h))+)$/;

/** A flag's text as the kubelet reads it, or undefined where it would not. */
export function readFlagValue(kind: ValueKind, text: string | undefined): Value | undefined {
  if (text === undefined) return kind === 'boolean' ? true : undefined;
  const parts = text.split(',').filter(Boolean);
  switch (kind) {
    case 'text':
      return text;
    case 'boolean':
      return readBoolean(text);
    case 'integer':
      return /^[-+]?\d{1,15}$/.test(text) ? Number(text) : undefined;
    case 'duration':
      return duration.test(text) ? text : undefined;
    case 'address':
      return isAddress(text, bothFamilies) ? text : undefined;
    case 'list':
      return parts;
    case 'pairs':
      return readPairs(parts, '=', String);
    case 'thresholds':
      return readPairs(parts, '<', String);
    case 'gates':
      return readPairs(parts, '=', readBoolean);
    case 'taints': {
      const taints = parts.flatMap((part) => readTaint(part) ?? []);
      return taints.length === parts.length ? taints : undefined;
    }
  }
}

function readBoolean(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

function readPairs(
  parts: string[],
  separator: string,
  read: (text: string) => Value | undefined,
): Value | undefined {
  const pairs = new Map<string, Value>();
  for (const part of parts) {
    const at = part.indexOf(separator);
    const value = at < 0 ? undefined : read(part.slice(at + 1));
    if (value === undefined) return undefined;
    pairs.set(part.slice(0, at), value);
  }
  return pairs;
}

function readTaint(text: string): Map<string, string> | undefined {
  const match =
    /^(?<key>[^=:]+)(?:=(?<value>[^=:]*))?:(?<effect>NoSchedule|PreferNoSchedule|NoExecute)$/.exec(text);
  return match?.groups && new Map(Object.entries(match.groups).filter(([, part]) => part));
}
