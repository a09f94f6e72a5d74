// An empty folder named .git among the entries marks the top of a repository. No download holds it.
import type { Entries, Entry } from './entries';
import { type Packaging, topFolder } from './workspace';

export function markRepositories(entries: Map<string, Entry>, leftOut: Iterable<string>): Entries {
  for (const path of leftOut) {
    const mark = /^(?!__MACOSX\/)(?:.*?\/)??\.git(?=\/|$)/.exec(path)?.[0];
    if (mark) entries.set(mark, { kind: 'folder' });
  }
  return entries;
}

/** `git archive` leaves a commit's id as the comment. Hosts wrap the files in REPOSITORY-REF, or the zip's name. */
export function isBareGitArchive(name: string, comment: string, paths: string[]): boolean {
  const top = paths[0]?.split('/')[0] ?? '';
  return /^[\da-f]{40,64}$/.test(comment) && !top.includes('-') && !name.startsWith(top);
}

/** The top of the model's repository among the entries. Failing a mark, a folder that holds all else is taken for it. */
export function repositoryOf({ root, extras }: Packaging): { top: string; isCertain: boolean } {
  const marked = [...extras.keys()].flatMap((path) => /^(|.*\/)\.git$/.exec(path)?.[1] ?? []);
  const top = marked.sort().at(-1);
  return { top: top ?? topFolder([root, ...extras.keys()]), isCertain: top !== undefined };
}
