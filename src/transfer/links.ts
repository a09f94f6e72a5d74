import { isYamlPath, sortedByPath } from '../project/paths';
import { type Entries, InputError } from './entries';
import { limits } from './limits';

/** As many as Linux follows. */
const maxHops = 40;

/** A path with its links followed. Undefined where that leaves the entries, or never ends. */
export function realPath(entries: Entries, path: string): string | undefined {
  const done: string[] = [];
  const pending = path.split('/').reverse();
  let hops = 0;
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    if (part === '' || part === '.') continue;
    if (part === '..') {
      if (done.pop() === undefined) return undefined;
      continue;
    }
    const entry = entries.get([...done, part].join('/'));
    if (entry?.kind !== 'link') done.push(part);
    else if (++hops > maxHops || entry.target.startsWith('/') || entry.target.length > limits.pathLength) {
      return undefined;
    } else pending.push(...entry.target.split('/').reverse());
  }
  return done.join('/');
}

export interface FollowedLinks {
  /** Each YAML file that is seen through a link, with its real path. */
  readonly seen: ReadonlyMap<string, string>;
  /** Each link that is not followed, with the reason. */
  readonly broken: ReadonlyMap<string, string>;
}

/** The index of the first path that does not sort before `prefix`. */
function lowerBound(paths: string[], prefix: string): number {
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((paths[middle] ?? '') < prefix) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Follows the links under `root` as reclass does on disk, though never out of the entries. */
export function followLinks(entries: Entries, root: string): FollowedLinks {
  const paths = [...sortedByPath(entries).keys()];
  const seen = new Map<string, string>();
  const broken = new Map<string, string>();
  let visits = 0;

  const follow = (link: string, shownAs: string, through: string[]): void => {
    const real = realPath(entries, link);
    if (real === undefined) return void broken.set(link, 'leaves the files that were opened, or never ends');
    if (entries.get(real)?.kind === 'file') return void (isYamlPath(shownAs) && seen.set(shownAs, real));
    const folder = real && `${real}/`;
    const chain = [...through, link];
    if (chain.length > maxHops || chain.some((passed) => passed.startsWith(folder))) {
      return void broken.set(link, 'leads back into itself');
    }
    const inside = paths.slice(lowerBound(paths, folder), lowerBound(paths, `${real}0`)); // "0" follows "/".
    if (inside.length === 0 && !entries.has(real)) broken.set(link, 'is not there');
    visits += inside.length;
    if (visits > limits.entries) {
      const limit = limits.entries.toLocaleString('en');
      throw new InputError(`Links such as ${chain[0]} lead to more than ${limit} files, which is the limit.`);
    }
    for (const path of inside) {
      const kind = entries.get(path)?.kind;
      const shown = `${shownAs}/${path.slice(folder.length)}`;
      if (kind === 'link') follow(path, shown, chain);
      else if (kind === 'file' && isYamlPath(shown)) seen.set(shown, path);
    }
  };

  for (const path of paths) {
    if (path.startsWith(root) && entries.get(path)?.kind === 'link') follow(path, path, []);
  }
  return { seen, broken };
}
