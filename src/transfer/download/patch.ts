import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatch } from 'diff';
import { editsBetween, type Files } from '../../reclass/files';
import { modeOf } from '../carried';
import { sortedByPath } from '../entries';
import { repositoryOf } from '../repository';
import type { Workspace } from '../workspace';
import { carriedPatch } from './carried-patch';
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
interface Change {
  readonly from?: string;
  readonly to?: string;
}

/** A new file is a renamed one if it has the text of a deleted file, or one of its secrets. */
function changesBetween(before: Files, after: Files): Change[] {
  const edits = sortedByPath(editsBetween(before, after));
  const deleted = new Set([...edits].flatMap(([file, text]) => (text === null ? file : [])));
  const traits = (text = ''): string[] => (text ? [text, ...secretLines(text)] : []);
  const owners = new Map(
    [...deleted].flatMap((file) => traits(before.get(file)).map((trait) => [trait, file])),
  );
  const changes = [...edits].flatMap(([to, text]): Change | [] => {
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

/** What changed since the model was opened, for `git apply`. */
export function writePatch(workspace: Workspace): Patch {
  const { model, baseline, packaging, origin } = workspace;
  const { top, isCertain } = repositoryOf(packaging);
  const prefix = packaging.root.slice(top.length);
  // A bare cluster that was opened by itself is taken to come from its usual place.
  const mount = isCertain || prefix ? packaging.mount : '';
  const pathOf = (file: string): string =>
    prefix + (file.startsWith(mount) ? file.slice(mount.length) : file);
  const gitMode = (file?: string): string => (file && modeOf(workspace, file) & 0o100 ? '100755' : '100644');

  const filesWithSecrets: string[] = [];
  const parts = changesBetween(baseline, model.files).map(({ from, to }): StructuredPatch => {
    const [before = '', after = ''] = [baseline.get(from ?? ''), model.files.get(to ?? '')];
    const hunks = hunksBetween(before, after);
    const secrets = new Set([...secretLines(before), ...secretLines(after)]);
    if (hunks.some(({ lines }) => lines.some((row) => secrets.has(row.slice(1)))))
      filesWithSecrets.push(to ?? from ?? '');
    const [oldMode, newMode] = [gitMode(from), gitMode(to)];
    return {
      oldFileName: from ? `a/${pathOf(from)}` : '/dev/null',
      newFileName: to ? `b/${pathOf(to)}` : '/dev/null',
      oldHeader: undefined,
      newHeader: undefined,
      hunks,
      isCreate: !from,
      isDelete: !to,
      isRename: Boolean(from && to && from !== to),
      ...((!from || !to || oldMode !== newMode) && { oldMode, newMode }),
    };
  });
  const carried = carriedPatch(workspace, pathOf);

  // In a subfolder git skips, without a word, a patch in its own format whose paths do not start at the top.
  // A plain diff applies wherever the model lies, but cannot say everything.
  const isPlain =
    !isCertain &&
    origin === 'opened' &&
    !carried &&
    parts.every(
      (part) =>
        part.hunks.length > 0 &&
        !part.isRename &&
        part.newMode !== '100755' &&
        !/ /.test(`${part.oldFileName}${part.newFileName}`),
    );
  const body =
    parts.map((part) => formatPatch({ ...part, isGit: !isPlain }, FILE_HEADERS_ONLY)).join('') + carried;
  const holder = `the folder that holds ${(prefix || 'classes').split('/')[0]}`;
  const advice = isCertain
    ? 'Run git apply at the top of the repository.'
    : isPlain
      ? `Run git apply in ${holder}.`
      : `Run git apply at the top of the repository. If that is not ${holder}, name that one with --directory.`;
  return { text: body, filesWithSecrets, advice };
}
