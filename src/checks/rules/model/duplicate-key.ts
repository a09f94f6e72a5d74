import type { Fix, Rule } from '../../../findings/rule';
import { keySetBy } from '../../../findings/source-scalars';
import { keyName, listed } from '../../../findings/wording';
import { keyText } from '../../../yaml/locate';
import { parseYaml } from '../../../yaml/parse';
import { sameValue } from '../../../yaml/python';
import type { SourceEntry, SourceNode, YamlDocument } from '../../../yaml/source';
import type { Path } from '../../../yaml/value';
import { isSecretValue } from '../../../yaml/written-secrets';
import { mergeDuplicates, writtenValue } from '../../fixes/merge-duplicates';

/** The keys and items of an earlier entry that the last one does not repeat. */
function lostFrom(
  earlier: SourceNode,
  last: SourceNode | undefined,
  path: Path,
  text: string,
  above: Path,
): string[] {
  const written = (node: SourceNode): string => text.slice(node.start, node.end).replace(/\s+/g, ' ');
  if (last && written(earlier) === written(last)) return [];
  if (earlier.kind === 'mapping') {
    return earlier.entries.flatMap(({ key, value }) => {
      const name = keyText(key) ?? '';
      const again =
        last?.kind === 'mapping' ? last.entries.findLast((entry) => keyText(entry.key) === name) : undefined;
      return lostFrom(value, again?.value, [...path, name], text, above);
    });
  }
  const value = isSecretValue([...above, ...path], written(earlier))
    ? 'the earlier value'
    : written(earlier).slice(0, 60);
  return [path.length > 1 ? `${keyName(path)} (${value})` : value || 'the empty value'];
}

/** Entries with different names, such as two nodes, are two things, and one of them needs another key. */
function areTwoThings(entries: readonly SourceEntry[], text: string): boolean {
  const names = entries.flatMap(({ value }) =>
    value.kind === 'mapping' ? value.entries.filter(({ key }) => keyText(key) === 'name') : [],
  );
  return new Set(names.map((entry) => writtenValue(text, entry))).size > 1;
}

function mergeFix(file: string, { text, value }: YamlDocument, path: Path): Fix | undefined {
  const merged = mergeDuplicates(text, path);
  if (merged === undefined) return undefined;
  const kept = new Set(merged.split('\n').map((line) => line.trim()));
  const dropsLines = text.split('\n').some((line) => !kept.has(line.trim()));
  return {
    label: `Merge the ${path.at(-1)} entries${dropsLines ? ', keeping the last values' : ''}`,
    // Only an exact repeat: any other merge drops a value, or revives one that the nodes never had.
    isSafe: !dropsLines && sameValue(parseYaml(merged).value, value),
    apply(draft) {
      const current = draft.text(file) ?? '';
      draft.write(file, mergeDuplicates(current, path) ?? current);
    },
  };
}

const mostRereadCharacters = 1_000_000;

export default {
  id: 'duplicate-key',
  severity: 'warning',
  explanation:
    'Within one file, a key that is written twice is not merged: YAML keeps the last entry and silently drops the others. The fix joins mappings and lists, and keeps the last of two plain values. Entries with different names, such as two nodes, need different keys instead.',
  example: 'parameters:\n  docker:\n    host:\n      experimental: true\n    host:\n      enabled: true',
  isFixedFirst: true,

  *checkFile({ document, placeAt }) {
    // Each fix reads the whole file again.
    const shown = document.duplicates.slice(0, Math.ceil(mostRereadCharacters / document.text.length));
    const unlisted = document.duplicates.length - shown.length;
    for (const [index, { path, entries }] of shown.entries()) {
      const [first, last] = [entries[0], entries.at(-1)];
      if (!first || !last) continue;
      const name = String(path.at(-1));
      const lost = entries
        .slice(0, -1)
        .flatMap(({ value }) => lostFrom(value, last.value, [name], document.text, path.slice(0, -1)));
      const effect =
        lost.length > 0
          ? `YAML drops ${listed(lost, 'and', 3)}`
          : 'whatever is changed in the earlier entry has no effect';
      const times = entries.length === 2 ? 'twice' : `${entries.length} times`;
      const more = index === 0 && unlisted > 0 ? ` ${unlisted} more in this file are not listed.` : '';
      yield {
        message: `The key ${name} is written ${times}, first on line ${placeAt(first.key.start).line}, so ${effect}.${more}`,
        path: keySetBy(path),
        place: placeAt(last.key.start),
        fix: ({ file }) =>
          document.text.length > mostRereadCharacters || areTwoThings(entries, document.text)
            ? undefined
            : mergeFix(file, document, path),
      };
    }
  },
} satisfies Rule;
