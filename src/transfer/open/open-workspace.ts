import { linkedFiles, type Model } from '../../project/model';
import { foldersAbove, isYamlPath, sortedByPath } from '../../project/paths';
import type { Files } from '../../reclass/files';
import { kapitanDefaults, kapitanFile } from '../../reclass/kapitan';
import { configFile, readSettings, type Settings } from '../../reclass/settings';
import { carriedPaths } from '../carried';
import { type Entries, type Entry, InputError, isLeftOut, ordinaryMode } from '../entries';
import { limits } from '../limits';
import { followLinks } from '../links';
import { type ModelLocation, modelPathOf, type Omission, type Workspace } from '../workspace';
import { refuseTooManyValues } from './count-values';
import { findModels, outerConfig } from './find-models';
import { decodeText, isMacMetadata, notTextMessage } from './text';

/** Every model among the entries. Refuses where there is none. */
export function requireModels(entries: Entries): [ModelLocation, ...ModelLocation[]] {
  const [first, ...others] = findModels(entries);
  if (first) return [first, ...others];
  throw new InputError(
    'There is no reclass model here: no classes or nodes folder with .yml files, and no cluster folder with an init.yml.',
  );
}

function editableText(file: string, bytes: Uint8Array): string | undefined {
  if (isMacMetadata(file, bytes)) return undefined;
  if (isYamlPath(file)) return decodeText(bytes);
  return bytes.length > limits.textBytes || bytes.includes(0) ? undefined : decodeText(bytes);
}

/** Those that reclass would come across. Nothing can name a class of macOS's metadata. */
function concerningReclass(omissions: Omission[], { nodesFolder, classesFolder }: Settings): Omission[] {
  const isUnder = (folder: string, file: string): boolean =>
    `${file}/`.startsWith(`${folder}/`) || folder.startsWith(`${file}/`);
  return omissions.filter(
    ({ file }) =>
      file === configFile ||
      isUnder(nodesFolder, file) ||
      (isUnder(classesFolder, file) && !file.includes('/._')),
  );
}

interface Linked extends Required<Pick<Model, 'aliases'>> {
  readonly layers: Map<string, string>;
  readonly omissions: Omission[];
}

/** A link to a file of the model follows its edits. One to a file beside the model lends its text. */
function readLinked(entries: Entries, location: ModelLocation, files: Files): Linked {
  const layers = new Map<string, string>();
  const aliases = new Map<string, string>();
  const omissions: Omission[] = [];
  const { seen, broken } = followLinks(entries, location.root);
  const texts = new Map<string, string | undefined>();
  for (const [shown, real] of seen) {
    const file = modelPathOf(location, shown) ?? shown;
    const target = modelPathOf(location, real);
    const entry = entries.get(real);
    if (target !== undefined && files.has(target)) aliases.set(file, target);
    else if (entry?.kind === 'file') {
      const text = texts.get(real) ?? editableText(file, entry.bytes);
      texts.set(real, text);
      if (text === undefined) omissions.push({ file, message: notTextMessage(file, entry.bytes) });
      else layers.set(file, text);
    }
  }
  for (const [link, reason] of broken) {
    const file = modelPathOf(location, link) ?? link;
    const entry = entries.get(link);
    if (entry?.kind !== 'link') continue;
    omissions.push({
      file,
      message: `${file} is not followed: it links to ${entry.target}, which ${reason}.`,
    });
  }
  return { layers, aliases, omissions };
}

/** Splits the entries into the model's text and all else, so that a download gives every byte back. */
export function openWorkspace(entries: Entries, location: ModelLocation): Workspace {
  const files = new Map<string, string>();
  const extras = new Map<string, Entry>();
  const modes = new Map<string, number>();
  const unreadable: Omission[] = [];
  const filledFolders = new Set([...entries.keys()].filter((path) => !isLeftOut(path)).flatMap(foldersAbove));

  for (const [path, entry] of sortedByPath(entries)) {
    if (entry.kind === 'folder' && filledFolders.has(path)) continue;
    // A submodule's .git says nothing of where the model's repository begins.
    if (isLeftOut(path) && !location.root.startsWith(path.slice(0, -'.git'.length))) continue;
    const file = modelPathOf(location, path);
    if (file !== undefined && entry.kind === 'file') {
      const text = editableText(file, entry.bytes);
      if (text !== undefined) {
        files.set(file, text);
        if (entry.mode !== ordinaryMode) modes.set(path, entry.mode);
        continue;
      }
      if (isYamlPath(file)) unreadable.push({ file, message: notTextMessage(file, entry.bytes) });
    }
    extras.set(path, entry);
  }

  const { layers, aliases, omissions } = readLinked(entries, location, files);
  refuseTooManyValues(files, layers, linkedFiles({ files, layers, aliases }));
  const outer = outerConfig(entries, location);
  if (outer !== undefined) layers.set(configFile, outer);
  const kapitan = entries.get(location.root.replace(/[^/]+\/$/, '') + kapitanFile);
  if (location.root && kapitan?.kind === 'file') layers.set(kapitanFile, decodeText(kapitan.bytes) ?? '');
  const config = files.get(aliases.get(configFile) ?? configFile) ?? layers.get(configFile);
  const packaging = {
    ...location,
    extras,
    modes,
    omissions: concerningReclass(
      [...unreadable, ...omissions],
      readSettings(config, undefined, kapitanDefaults(files)).settings,
    ),
  };
  const carried = carriedPaths({
    ...packaging,
    extras: new Map([...extras].filter(([path]) => !isLeftOut(path))),
  });
  return {
    model: { files, layers, aliases, ...carried },
    baseline: files,
    origin: 'opened',
    packaging,
  };
}
