import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type Entries, type Entry, InputError } from '../transfer/entries';
import { ExportedFolders } from '../transfer/exported-folders';
import { Budget, limits } from '../transfer/limits';

/** What git prints, or undefined where it refuses or is not installed. */
function git(folder: string, args: string[], input?: string): Buffer | undefined {
  const { status, stdout } = spawnSync('git', ['-C', folder, ...args], {
    input,
    maxBuffer: 2 * limits.totalBytes,
  });
  return status === 0 ? stdout : undefined;
}

const gitLine = (folder: string, ...args: string[]): string | undefined =>
  git(folder, args)?.toString().replace(/\n$/, '');

/** The top of the checkout that holds a folder. */
export const checkoutOf = (folder: string): string | undefined =>
  gitLine(folder, 'rev-parse', '--show-toplevel');

/** A folder's path within its checkout, with its `/`. Empty outside of any. */
export const pathInCheckout = (folder: string): string => gitLine(folder, 'rev-parse', '--show-prefix') ?? '';

/** Why git may know no revision in a folder, as a sentence. */
export function whyNoRevision(folder: string): string {
  const { error, status, stderr } = spawnSync('git', ['-C', folder, 'rev-parse'], { encoding: 'utf8' });
  if (error) return 'git is not installed.';
  return status === 0 ? 'A shallow clone may have to fetch it first.' : `git says: ${stderr.trim()}`;
}

interface Listed {
  readonly path: string;
  readonly mode: number;
  readonly id: string;
  readonly size: number;
}

const [link, submodule] = [0o120000, 0o160000];

function listTree(folder: string, ...args: string[]): Listed[] | undefined {
  const rows = gitLine(folder, 'ls-tree', '-r', '-l', '-z', ...args)?.matchAll(
    /(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g,
  );
  return (
    rows &&
    Array.from(rows, ([, mode = '', id = '', size, path = '']) => ({
      path,
      mode: parseInt(mode, 8),
      id,
      size: Number(size),
    }))
  );
}

function readBlobs(folder: string, files: readonly Listed[]): [string, Entry][] {
  const all = git(folder, ['cat-file', '--batch'], files.map(({ id }) => `${id}\n`).join(''));
  let offset = 0;
  return files.map(({ path, mode, id, size }) => {
    const header = `${id} blob ${size}\n`;
    if (all?.toString('latin1', offset, offset + header.length) !== header)
      throw new InputError(`git cannot read ${path}.`);
    const bytes = all.subarray(offset + header.length, offset + header.length + size);
    offset += header.length + size + 1;
    return [
      path,
      mode === link
        ? { kind: 'link', target: bytes.toString() }
        : { kind: 'file', bytes, mode: mode & 0o777 },
    ];
  });
}

/** `folder` is where the listed paths would lie on disk, and `repository` any folder of their checkout. */
function readListed(repository: string, folder: string, listed: Listed[], budget: Budget): [string, Entry][] {
  const exported = new ExportedFolders(listed.map(({ path }) => path));
  const files = listed.filter(({ path, mode }) => mode !== submodule && !exported.leavesOut(path));
  for (const { path, size } of files) budget.spend(path, size);
  const inSubmodules = listed.flatMap(({ path, mode, id }) => {
    const own = join(folder, path);
    // One that is not checked out is an empty folder, as it is on disk.
    if (mode !== submodule || gitLine(own, 'rev-parse', '--show-prefix') !== '') return [];
    const inner = listTree(own, id);
    if (!inner) throw new InputError(`The submodule ${path} lacks the commit ${id}. Run "git fetch" in it.`);
    return readListed(own, own, inner, budget).map(([name, entry]): [string, Entry] => [
      `${path}/${name}`,
      entry,
    ]);
  });
  return [...readBlobs(repository, files), ...inSubmodules];
}

/**
 * A folder of a checkout as a revision has it, submodules included. `REVISION:PATH` names its own folder.
 * Undefined where git knows no such revision.
 */
export function readRevision(folder: string, revision: string): Entries | undefined {
  const id = gitLine(folder, 'rev-parse', '--verify', '--quiet', '--end-of-options', revision);
  if (id === undefined) return undefined;
  const path = /^[^:{]+:(.*)/.exec(revision)?.[1];
  const listed = listTree(folder, ...(path === undefined ? [] : ['--full-tree']), id);
  const base = path === undefined || /^\.\.?(\/|$)/.test(path) ? folder : (checkoutOf(folder) ?? folder);
  return listed && new Map(readListed(folder, join(base, path ?? ''), listed, new Budget()));
}
