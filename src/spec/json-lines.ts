import type { PillarKey } from './pillar-key';
import type { Line } from './preview';

/** A place where a formula puts a pillar value into JSON, as it is and without escaping. */
export class JsonSlot {
  constructor(
    readonly key: PillarKey,
    readonly help: string,
    readonly value = key.text(),
    readonly isQuoted = true,
  ) {}

  static unquoted(key: PillarKey, help: string): JsonSlot {
    return new JsonSlot(key, help, key.text(), false);
  }
}

/** A member that is undefined is left out. */
export type JsonDraft =
  string | number | boolean | JsonSlot | JsonDraft[] | { [name: string]: JsonDraft | undefined };

export function jsonLines(draft: JsonDraft, indent = '', label = '', comma = ''): Line[] {
  const start = indent + label;
  if (draft instanceof JsonSlot) {
    const { key, help, value, isQuoted } = draft;
    return [{ text: `${start}${isQuoted ? `"${value}"` : value}${comma}`, key, help, value }];
  }
  if (typeof draft !== 'object') return [{ text: `${start}${JSON.stringify(draft)}${comma}` }];

  const isArray = Array.isArray(draft);
  const members = Object.entries(draft).filter(
    (entry): entry is [string, JsonDraft] => entry[1] !== undefined,
  );
  const lines: Line[] = [{ text: start + (isArray ? '[' : '{') }];
  members.forEach(([name, member], index) => {
    const end = index < members.length - 1 ? ',' : '';
    for (const line of jsonLines(member, `${indent}    `, isArray ? '' : `"${name}": `, end))
      lines.push(line);
  });
  return [...lines, { text: indent + (isArray ? ']' : '}') + comma }];
}
