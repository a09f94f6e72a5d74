// What goes with the text when paths move, are copied or go: binary files, links and the record of renames.
import type { Model } from '../../project/model';
import type { Files } from '../../reclass/files';
import type { Draft } from '../draft';

/** The new place of a path, or undefined for one that stays. */
export type NewPlace = (path: string) => string | undefined;

type How = 'move' | 'copy';

/** `from` and `to` name a file, or a folder where they end in `/`. */
export function placeUnder(from: string, to: string): NewPlace {
  return (path) => {
    if (!from.endsWith('/')) return path === from ? to : undefined;
    if (`${path}/` === from) return to.slice(0, -1);
    return path.startsWith(from) ? to + path.slice(from.length) : undefined;
  };
}

/** The path that a link names. It starts with `..` where that is outside the model. */
function linkedPath(link: string, target: string): string {
  const parts = link.split('/').slice(0, -1);
  for (const part of target.split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** The target with which a link at `link` leads to `path`. It stays as it was written, if that does. */
function targetFor(link: string, path: string, written: string): string {
  if (written.startsWith('/') || linkedPath(link, written) === path) return written;
  const [folders, parts] = [link.split('/').slice(0, -1), path.split('/')];
  while (folders.length > 0 && folders[0] === parts[0]) [folders, parts].forEach((each) => each.shift());
  return [...folders.map(() => '..'), ...parts].join('/') || '.';
}

const recorded = new WeakMap<Draft, Map<string, string>>();

/** Remembers where a file came from, so that Review shows one rename and the file keeps its permissions. */
export function recordMove(draft: Draft, from: string, to: string, how: How = 'move'): void {
  const cameFrom = recorded.get(draft) ?? new Map(draft.before.model.cameFrom);
  recorded.set(draft, cameFrom);
  const first = cameFrom.get(from) ?? from;
  if (how === 'move') cameFrom.delete(from);
  if (first === to) cameFrom.delete(to);
  else cameFrom.set(to, first);
  draft.setTables({ cameFrom });
}

const tablesOf = (draft: Draft): Model => ({ ...draft.before.model, ...draft.tables });

/** Moves or copies all but the text. Each link goes on leading to the same thing, or to its copy. */
export function carry(draft: Draft, placeOf: NewPlace, how: How): void {
  const { files, layers, aliases, links, binaries } = tablesOf(draft);
  const now = (path: string): string => placeOf(path) ?? path;
  const carried = (table: Files | undefined, follow: (value: string, path: string) => string): Files => {
    const entries = [...(table ?? [])];
    const moving = how === 'move' ? entries : entries.filter(([path]) => placeOf(path));
    const moved = moving.map(([path, value]) => [now(path), follow(value, path)] as const);
    return new Map(how === 'move' ? moved : [...entries, ...moved]);
  };
  draft.setTables({
    aliases: carried(aliases, now),
    links: carried(links, (target, link) => targetFor(now(link), now(linkedPath(link, target)), target)),
    binaries: carried(binaries, (opened) => opened),
    ...([...layers.keys()].some(placeOf) && { layers: carried(layers, (text) => text) }),
  });
  for (const path of [...files.keys(), ...(links?.keys() ?? [])])
    if (placeOf(path)) recordMove(draft, path, now(path), how);
}

/** Drops all but the text at these paths, and warns of the links that then lead nowhere. */
export function dropCarried(draft: Draft, isGone: (path: string) => boolean): void {
  const { layers, aliases, links, binaries } = tablesOf(draft);
  const left = (table?: Files): Files => new Map([...(table ?? [])].filter(([path]) => !isGone(path)));
  const gone = [...(binaries?.keys() ?? []), ...(links?.keys() ?? [])].filter(
    (path) => isGone(path) && !path.endsWith('/'),
  );
  if (gone.length > 0) draft.note(`These binary files and links go too: ${gone.join(', ')}.`);
  for (const [link, target] of left(links))
    if (isGone(linkedPath(link, target))) draft.note(`${link} links to ${target}, which is then gone.`);
  draft.setTables({
    aliases: left(aliases),
    links: left(links),
    binaries: left(binaries),
    ...([...layers.keys()].some(isGone) && { layers: left(layers) }),
  });
}
