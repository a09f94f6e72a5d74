import { renameKey } from '../../../findings/edit-entry';
import { isSlip, nearest } from '../../../findings/nearest';
import type { Rule } from '../../../findings/rule';
import { keyName, suggesting } from '../../../findings/wording';
import { keyAt } from '../../../spec/describe-key';
import type { Key } from '../../../spec/key';
import type { Path } from '../../../yaml/value';

const otherWords: Record<string, string[]> = {
  nameservers: ['dns', 'name_servers'],
  nameserver: ['dns', 'name_servers'],
  dns: ['name_servers'],
  ip: ['address'],
  ipaddr: ['address'],
  mac: ['hwaddr'],
  packages: ['pkgs'],
};

/** A known key of this name one level up or down, which a slip in the indentation would explain. */
function neighbour(keys: Key, path: Path, parent: Key): Path | undefined {
  const name = String(path.at(-1));
  const isLive = (candidate: Path): boolean => {
    const key = keyAt(keys, candidate.slice(0, -1))?.children?.[name];
    return key?.help !== undefined && !key.movedTo && !key.unread;
  };
  const below = Object.keys(parent.children ?? {}).map((child) => [...path.slice(0, -1), child, name]);
  return [...below, [...path.slice(0, -2), name]].find(isLive);
}

export default {
  id: 'unknown-key',
  severity: 'warning',
  explanation:
    'A formula ignores a key that it does not know, so a misspelt or misplaced setting silently keeps its default. Keys of other formulas are not judged.',
  example: 'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        fail_on_swp: false',
  ownFilesOnly: true,

  checkKey({ key, path, parent, target: { keys, checks } }) {
    if (key || path[0] === '_param') return undefined;
    const name = String(path.at(-1));
    const known = Object.keys(parent.children ?? {});
    const synonym =
      parent.closed && Object.hasOwn(otherWords, name)
        ? otherWords[name]?.find((word) => known.includes(word))
        : undefined;
    const near = synonym ? { name: synonym, isCertain: true } : nearest(name, known);
    // A mapping that is open may hold anything, short of what is plainly a slip.
    if (!parent.closed && !(near?.isCertain && isSlip(name, near.name))) return undefined;

    const home = near ? undefined : neighbour(keys, path, parent);
    const effect = `No ${checks.reader} reads ${keyName(path)}, so it has no effect`;
    return {
      message: effect + (home ? `; it may belong at ${keyName(home)}.` : suggesting(near?.name)),
      path,
      isAboutKey: true,
      severity: near?.name === '_param' ? 'error' : 'warning',
      fix: near && renameKey(near.name),
    };
  },
} satisfies Rule;
