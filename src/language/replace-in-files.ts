import type { Draft } from '../edit/draft';
import { refuseIf } from '../edit/outcome';
import { isInSharedLayer } from '../project/class-names';
import { searchPattern } from './hits';
import { secretSpans } from './secret-spans';

interface Replacing {
  readonly search: string;
  readonly replacement: string;
  readonly revealSecrets?: boolean;
}

/** Replaces what the search finds in the user's files. It changes no secret that the user cannot see. */
export function replaceInFiles(draft: Draft, { search, replacement, revealSecrets }: Replacing): string {
  refuseIf(search === '' && 'Type what to look for.');
  const pattern = new RegExp(searchPattern(search), `g${searchPattern(search).flags}`);
  for (const [file, text] of draft.before.model.files) {
    if (text.search(pattern) < 0) continue;
    if (isInSharedLayer(file)) {
      draft.note('Matches in classes/system and classes/service are left as they are.');
      continue;
    }
    const hidden = revealSecrets ? [] : secretSpans(text);
    // Every second part is a line's end, or the byte order mark that comes before the first line.
    const [mark = '', ...parts] = [
      /^\uFEFF/.exec(text)?.[0],
      ...text.replace(/^\uFEFF/, '').split(/(\r\n?|\n)/),
    ];
    const replaced = parts.map((part, index) =>
      part.replace(pattern, (found: string, start: number) => {
        const line = index / 2 + 1;
        const isHidden = hidden.some(
          (span) => span.line === line && start + found.length >= span.column && start + 1 < span.endColumn,
        );
        if (isHidden)
          draft.note('A match within a secret is left as it is. Reveal secrets to replace it.', {
            file,
            line,
          });
        return isHidden ? found : replacement;
      }),
    );
    draft.write(file, mark + replaced.join(''));
  }
  return `Replace ${search}`;
}
