import { keyText } from '../../../yaml/locate';
import type { SourceNode } from '../../../yaml/source';
import type { Path } from '../../../yaml/value';
import { pillarPathOf } from '../../facts/source-scalars';
import { mergeDuplicates } from '../../fixes/merge-duplicates';
import type { Rule } from '../../rule';
import { keyName, listed } from '../../wording';

/** The keys and items of an earlier entry that the last one does not repeat. */
function lostFrom(earlier: SourceNode, last: SourceNode | undefined, path: Path, text: string): string[] {
  const written = (node: SourceNode): string => text.slice(node.start, node.end).replace(/\s+/g, ' ');
  if (last && written(earlier) === written(last)) return [];
  if (earlier.kind === 'mapping') {
    return earlier.entries.flatMap(({ key, value }) => {
      const name = keyText(key) ?? '';
      const again =
        last?.kind === 'mapping' ? last.entries.findLast((entry) => keyText(entry.key) === name) : undefined;
      return lostFrom(value, again?.value, [...path, name], text);
    });
  }
  const name = keyName(path);
  const value = /password|token|secret/.test(name) ? 'the earlier value' : written(earlier).slice(0, 60);
  return [path.length > 1 ? `${name} (${value})` : value || 'the empty value'];
}

export default {
  id: 'duplicate-key',
  severity: 'warning',
  explanation:
    'Within one file, a key that is written twice is not merged: YAML keeps the last entry and silently drops the others. The fix joins mappings and lists, and keeps the last of two plain values.',
  example: 'parameters:\n  docker:\n    host:\n      experimental: true\n    host:\n      enabled: true',

  *checkFile({ file, document, placeAt }) {
    for (const { path, entries } of document.duplicates) {
      const [first, last] = [entries[0], entries.at(-1)];
      if (!first || !last) continue;
      const name = String(path.at(-1));
      const lost = entries
        .slice(0, -1)
        .flatMap(({ value }) => lostFrom(value, last.value, [name], document.text));
      const effect =
        lost.length > 0
          ? `YAML drops ${listed(lost, 'and', 3)}`
          : 'whatever is changed in the earlier entry has no effect';
      const times = entries.length === 2 ? 'twice' : `${entries.length} times`;
      yield {
        message: `The key ${name} is written ${times}, first on line ${placeAt(first.key.start).line}, so ${effect}.`,
        path: pillarPathOf(path),
        place: placeAt(last.key.start),
        fix: () =>
          mergeDuplicates(document.text, path) === undefined
            ? undefined
            : {
                label: `Merge the ${name} entries`,
                apply: (draft) => {
                  const text = draft.text(file) ?? '';
                  draft.write(file, mergeDuplicates(text, path) ?? text);
                },
              },
      };
    }
  },
} satisfies Rule;
