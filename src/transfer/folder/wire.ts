// Between the page and the server, bytes go as text of one character each.
import { strFromU8, strToU8 } from 'fflate';
import type { Entry } from '../entries';

export function toWire(value: unknown): string {
  return JSON.stringify(value, (_, part: Entry | null | undefined) =>
    part?.kind === 'file' ? { ...part, bytes: strFromU8(part.bytes, true) } : part,
  );
}

export function fromWire(text: string): unknown {
  return JSON.parse(text, (key, part: unknown) =>
    key === 'bytes' && typeof part === 'string' ? strToU8(part, true) : part,
  );
}
