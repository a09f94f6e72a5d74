import { lastIndexWhere } from './last-index-where';
import type { Range, SourceNode, SourceScalar, YamlError } from './source';

// What a merge or a paste from a web page leaves in a file. YAML takes it for ordinary text, so it fails
// with a message about something else, or reads another key than the one that a person sees.

export interface Stray extends YamlError {
  readonly code: 'conflict-marker' | 'invisible-character';
  /** It stands where YAML looks for structure, and so may be the cause of a syntax error. */
  readonly upsetsSyntax: boolean;
}

const conflictMarker = /^\ufeff?(?:(?:<{7,}|>{7,}|\|{7,})(?: .*)?|={7,} *)$/m;
/** Spaces other than the ordinary one, and characters that take no room. A BOM may start a file. */
const invisible = /(?!^\ufeff| )[\p{Zs}\p{Cf}\u2800\u3164]/gu;
const names: Partial<Record<string, string>> = {
  '\xa0': 'a no-break space',
  '\u202f': 'a narrow no-break space',
  '\u3000': 'a full-width space',
  '\u200b': 'a zero-width space',
  '\xad': 'a soft hyphen',
  '\ufeff': 'a byte order mark',
};
const mostExamined = 20_000;
/** How much of its line is looked at on either side of a character. */
const reach = 200;

/** The first of git's conflict markers, or else the first misplaced invisible character of each line. */
export function findStrays(text: string, root: SourceNode | undefined): Stray[] {
  const marker = conflictMarker.exec(text);
  if (marker) {
    const message = `This line is a conflict marker from git. Finish the merge: keep one version, and delete the <<<<<<<, ======= and >>>>>>> lines.`;
    const range = { start: marker.index, end: marker.index + marker[0].length };
    return [{ code: 'conflict-marker', message, upsetsSyntax: true, ...range }];
  }
  const strays: Stray[] = [];
  let [examined, nextLine] = [0, 0];
  for (const { 0: character, index: start } of text.matchAll(invisible)) {
    if (++examined > mostExamined) break;
    if (start < nextLine) continue;
    const end = start + character.length;
    const scalar = scalarAt(root, start);
    const where = misplacement(text, { start, end }, scalar);
    if (where === undefined) continue;
    const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
    const name =
      names[character] ?? (looksLikeSpace(character) ? 'an unusual space' : 'an invisible character');
    const cure = looksLikeSpace(character) ? 'Delete it, or type an ordinary space' : 'Delete it';
    const message = `This line has ${name} (${code}) ${where}, which YAML reads as text. ${cure}.`;
    const upsetsSyntax = !scalar || /indentation|after/.test(where);
    strays.push({ code: 'invisible-character', message, start, end, upsetsSyntax });
    nextLine = text.indexOf('\n', start) + 1 || text.length;
  }
  return strays;
}

function looksLikeSpace(character: string): boolean {
  return /\P{Cf}/u.test(character);
}

/** Undefined where the character may be meant: in a comment, in quoted text, or between a value's words. */
function misplacement(text: string, { start, end }: Range, scalar: Found | undefined): string | undefined {
  const before = text.slice(Math.max(start - reach, 0), start).replace(/^[^]*\n/, '');
  const after = text.slice(end, end + reach).replace(/[\r\n][^]*$/, '');
  if (!scalar && /(?:^|[ \t])#/.test(before)) return undefined;
  if (/\$\{[^}]*$/.test(before)) return 'inside a reference';
  if (scalar?.role === 'value' && scalar.style !== 'plain') return undefined;
  if (/^\ufeff? *$/.test(before)) return 'in its indentation';
  if (/^[ -]*- *$/.test(before)) return 'after a dash';
  if (/^[ -]*[^ ]+: *$/.test(before) && !before.includes('://')) return 'after a colon';
  if (scalar?.role === 'class') return 'inside a class name';
  if (scalar?.role === 'key') return 'inside a key';
  if (/^[\s\p{Cf}]*#/u.test(after)) return 'before a comment';
  const isWithin =
    scalar && scalar.start < start && /[^\s\p{Cf}]/u.test(text.slice(end, Math.min(scalar.end, end + reach)));
  return isWithin ? undefined : 'beside a value';
}

type Found = SourceScalar & { readonly role: 'key' | 'class' | 'value' };

function scalarAt(
  node: SourceNode | undefined,
  offset: number,
  role: Found['role'] = 'value',
): Found | undefined {
  if (!node || offset < node.start || offset >= node.end || node.kind === 'alias') return undefined;
  if (node.kind === 'scalar') return { ...node, role };
  if (node.kind === 'list')
    return scalarAt(node.items[lastIndexWhere(node.items, (item) => item.start <= offset)], offset, role);
  const { key, value } =
    node.entries[lastIndexWhere(node.entries, (entry) => entry.key.start <= offset)] ?? {};
  const listsClasses = key?.kind === 'scalar' && key.value === 'classes';
  return scalarAt(key, offset, 'key') ?? scalarAt(value, offset, listsClasses ? 'class' : 'value');
}
