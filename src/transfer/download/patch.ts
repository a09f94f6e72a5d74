import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils';
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatch } from 'diff';
import { sortedByPath } from '../../project/paths';
import { editsBetween, type Files } from '../../reclass/files';
import { carriedNow, carriedPaths, modeOf } from '../carried';
import { repositoryOf } from '../repository';
import { type Workspace, zipPathOf } from '../workspace';
import { hunksBetween, secretLines } from './hunks';

export interface Patch {
  /** Empty where nothing changed. */
  readonly text: string;
  /** The files of which it spells out a secret. */
  readonly filesWithSecrets: readonly string[];
  /** Where and how to apply it. */
  readonly advice: string;
}

/** A file's path before and after. It has only one where it is created or deleted. */
interface PathChange {
  readonly from?: string;
  readonly to?: string;
}

/** What the patch says of one file. */
interface Part extends PathChange, Pick<StructuredPatch, 'hunks' | 'oldMode' | 'newMode' | 'isCopy'> {
  /** Git's id of a binary file's content, without which it does not delete the file. */
  readonly blob?: string;
}

const gitMode = (mode: number): string => (mode & 0o100 ? '100755' : '100644');
const linkMode = '120000';

/** A new file is a renamed one if it has the text of a deleted file, or one of its secrets. */
function changesBetween(before: Files, after: Files): PathChange[] {
  const edits = sortedByPath(editsBetween(before, after));
  const deleted = new Set([...edits].flatMap(([file, text]) => (text === null ? file : [])));
  const traits = (text = ''): string[] => (text ? [text, ...secretLines(text)] : []);
  const owners = new Map(
    [...deleted].flatMap((file) => traits(before.get(file)).map((trait) => [trait, file])),
  );
  const changes = [...edits].flatMap(([to, text]): PathChange | [] => {
    if (text === null) return [];
    if (before.has(to)) return { from: to, to };
    return {
      from: traits(text)
        .map((trait) => owners.get(trait))
        .find((file) => file && deleted.delete(file)),
      to,
    };
  });
  return [...changes, ...[...deleted].map((from) => ({ from }))];
}

/** The links and binary files that were moved, copied or deleted. */
function carriedParts(workspace: Workspace): Part[] {
  const { packaging } = workspace;
  const [before, after] = [carriedPaths(packaging), carriedNow(workspace)];
  const links = [...editsBetween(before.links, after.links)].map(([path, target]): Part => {
    const old = before.links.get(path);
    const hunks = hunksBetween(old ?? '', target ?? '');
    return { from: old && path, to: target ? path : undefined, hunks, oldMode: linkMode, newMode: linkMode };
  });
  // Git keeps no empty folder.
  const edits = [...editsBetween(before.binaries, after.binaries)].filter(([path]) => !path.endsWith('/'));
  const gone = new Set(edits.flatMap(([path, from]) => (from === null ? path : [])));
  const moved = edits.flatMap(([to, from]) =>
    from === null ? [] : { from, to, hunks: [], isCopy: !gone.delete(from) },
  );
  const deleted = [...gone].flatMap((from) => {
    const entry = packaging.extras.get(zipPathOf(packaging, from));
    if (entry?.kind !== 'file') return [];
    const blob = bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${entry.bytes.length}\0`), entry.bytes)));
    return { from, hunks: [], oldMode: gitMode(entry.mode), blob };
  });
  return [...links, ...moved, ...deleted];
}

function format({ from, to, blob, oldMode, newMode, ...part }: Part, isGit: boolean): string {
  const patch: StructuredPatch = {
    ...part,
    oldFileName: from ? `a/${from}` : '/dev/null',
    newFileName: to ? `b/${to}` : '/dev/null',
    oldHeader: undefined,
    newHeader: undefined,
    isGit,
    isCreate: !from,
    isDelete: !to,
    isRename: Boolean(from && to && from !== to && !part.isCopy),
    isBinary: blob !== undefined,
    ...((!from || !to || oldMode !== newMode) && { oldMode, newMode }),
  };
  const text = formatPatch(patch, FILE_HEADERS_ONLY);
  return blob ? text.replace(/^Binary files /m, `index ${blob}..${'0'.repeat(40)}\n$&`) : text;
}

/** What changed since the model was opened, for `git apply`. */
export function writePatch(workspace: Workspace): Patch {
  const { model, baseline, packaging, origin } = workspace;
  const { top, isCertain } = repositoryOf(packaging);
  const prefix = packaging.root.slice(top.length);
  // A bare cluster that was opened by itself is taken to come from its usual place.
  const mount = isCertain || prefix ? packaging.mount : '';
  const pathOf = (file?: string): string | undefined =>
    file && prefix + (file.startsWith(mount) ? file.slice(mount.length) : file);

  const filesWithSecrets: string[] = [];
  const texts = changesBetween(baseline, model.files).map(({ from, to }): Part => {
    const [before = '', after = ''] = [baseline.get(from ?? ''), model.files.get(to ?? '')];
    const hunks = hunksBetween(before, after);
    const secrets = new Set([...secretLines(before), ...secretLines(after)]);
    if (hunks.some(({ lines }) => lines.some((row) => secrets.has(row.slice(1)))))
      filesWithSecrets.push(to ?? from ?? '');
    const [oldMode, newMode] = [from, to].map((file) => gitMode(file ? modeOf(workspace, file) : 0));
    return { from, to, hunks, oldMode, newMode };
  });
  const carried = carriedParts(workspace);
  const parts = [...texts, ...carried].map((part) => ({
    ...part,
    from: pathOf(part.from),
    to: pathOf(part.to),
  }));

  // In a subfolder git skips, without a word, a patch in its own format whose paths do not start at the top.
  // A plain diff applies wherever the model lies, but cannot say everything.
  const isPlainPart = ({ from, to, hunks, oldMode, newMode }: Part): boolean =>
    hunks.length > 0 &&
    (!from || !to || from === to) &&
    (oldMode === newMode || newMode !== '100755') &&
    !(to ?? from)?.includes(' ');
  const isPlain = !isCertain && origin === 'opened' && carried.length === 0 && parts.every(isPlainPart);
  const text = parts.map((part) => format(part, !isPlain)).join('');
  const holder = `the folder that holds ${(prefix || 'classes').split('/')[0]}`;
  const advice = isCertain
    ? 'Run git apply at the top of the repository.'
    : isPlain
      ? `Run git apply in ${holder}.`
      : `Run git apply at the top of the repository. If that is not ${holder}, name that one with --directory.`;
  return { text, filesWithSecrets, advice };
}
