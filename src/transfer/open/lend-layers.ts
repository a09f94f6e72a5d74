import { classOfFile, lentUnitOf } from '../../project/class-names';
import { type Model, modelOf } from '../../project/model';
import { isYamlPath } from '../../project/paths';
import type { Files } from '../../reclass/files';
import { type Entries, InputError } from '../entries';
import { followLinks } from '../links';
import { topFolder } from '../workspace';
import { refuseTooManyValues } from './count-values';
import { findModels } from './find-models';
import { decodeText } from './text';

function yamlFiles(entries: Entries): Files {
  const own = [...entries.keys()].filter(isYamlPath).map((path) => [path, path] as const);
  const files = new Map<string, string>();
  for (const [shown, real] of [...own, ...followLinks(entries, '').seen]) {
    const entry = entries.get(real);
    const text = entry?.kind === 'file' ? decodeText(entry.bytes) : undefined;
    if (text !== undefined) files.set(shown, text);
  }
  return files;
}

/** The files for which `place` gives a path in the model, under those paths. */
function placed(files: Files, place: (path: string) => string | undefined): Files {
  const result = new Map<string, string>();
  for (const [path, text] of files) {
    const file = place(path);
    if (file && !/(^|\/)\./.test(file)) result.set(file, text);
  }
  return result;
}

function fromModel(files: Files): Files {
  return placed(files, (path) => /(?:^|\/)(classes\/(?:system|service)\/.+)/.exec(path)?.[1]);
}

/** A formula installs its metadata/service as classes/service/NAME, with the name in its metadata.yml. */
function fromFormulas(files: Files): Files {
  return placed(files, (path) => {
    const [, checkout, rest] = /^(|.*?\/)metadata\/service\/(.+)/.exec(path) ?? [];
    if (checkout === undefined) return undefined;
    const name =
      /^name: *['"]?([\w-]+)/m.exec(files.get(`${checkout}metadata.yml`) ?? '')?.[1] ??
      /(?:salt-formula-)?([\w-]+?)(?:-master|-main)?\/$/.exec(checkout)?.[1];
    return name && `classes/service/${name}/${rest}`;
  });
}

function namedClasses(texts: Iterable<string>): Set<string> {
  const mention = /^ *- +['"]?((?:system|service)\.[\w.-]+)/gm;
  return new Set([...texts].flatMap((text) => [...text.matchAll(mention)].map((match) => match[1] ?? '')));
}

/** A layer's own folder or checkout. It is placed where most of its classes are ones that something names. */
function fromLayerFolder(files: Files, model: Model): Files {
  const ownNames = [...namedClasses(files.values())];
  const names = new Set([...ownNames, ...namedClasses([...model.files.values(), ...model.layers.values()])]);
  const isNamed = (file: string): boolean => names.has(classOfFile(file));
  // Service classes never include system ones.
  const layers = ownNames.some((name) => name.startsWith('system.')) ? ['system'] : ['service', 'system'];
  const readings = [topFolder(files.keys()), ''].flatMap((top) => [
    placed(files, (path) =>
      /^(system|service)\//.test(path.slice(top.length)) ? `classes/${path.slice(top.length)}` : undefined,
    ),
    ...layers.map((layer) => placed(files, (path) => `classes/${layer}/${path.slice(top.length)}`)),
  ]);
  const scores = readings.map((reading) => [...reading.keys()].filter(isNamed).length);
  return readings[scores.indexOf(Math.max(1, ...scores))] ?? new Map();
}

/** Whether the entries are a shared layer or formulas, and no model. */
export function holdsOnlyLayers(entries: Entries): boolean {
  const ofModel = /(^|\/)(classes\/(?!system\/|service\/)|reclass-config\.yml$)|^nodes\//;
  const paths = [...entries.keys()].filter(isYamlPath);
  if (paths.some((path) => ofModel.test(path))) return false;
  const [found] = findModels(entries);
  const nodes = `${found?.root}nodes/`;
  const hasNodes =
    paths.some((path) => path.startsWith(nodes)) && paths.some((path) => /(^|\/)classes\//.test(path));
  if (hasNodes) return false;
  const files = yamlFiles(entries);
  if (fromFormulas(files).size + fromModel(files).size > 0) return true;
  if (!found) return [...files.values()].some((text) => /^(classes|parameters):/m.test(text));
  // A layer's folders may look like a bare cluster, but its classes mostly name each other.
  const held = new Set([...fromLayerFolder(files, modelOf(new Map())).keys()].map(classOfFile));
  const layers = new Set([...held].map((name) => name.split('.')[0]));
  const named = [...namedClasses(files.values())].filter((name) => layers.has(name.split('.')[0]));
  return named.filter((name) => held.has(name)).length * 2 > named.length;
}

export interface Loan {
  /** The model's new `layers`. */
  readonly layers: Files;
  /** The folders that were added, such as `classes/system` or `classes/service/linux`. */
  readonly added: string[];
}

/** Takes the system and service classes that the model lacks from a model, a layer or formulas. */
export function lendLayers(model: Model, entries: Entries): Loan {
  const files = yamlFiles(entries);
  let found: Files = new Map([...fromFormulas(files), ...fromModel(files)]);
  const isModel = [...files.keys()].some((path) => /(^|\/)classes\/cluster\//.test(path));
  if (found.size === 0 && !isModel) found = fromLayerFolder(files, model);
  if (found.size === 0) {
    throw new InputError(
      'There are no system or service classes here. Choose a checkout of the system layer or of a formula, or a model that has them.',
    );
  }

  const own = new Set(
    [...model.files.keys(), ...(model.aliases?.keys() ?? [])].filter(isYamlPath).map(lentUnitOf),
  );
  const lent = [...found].filter(([file]) => !own.has(lentUnitOf(file)));
  if (lent.length === 0) throw new InputError('The model already has its own copy of these layers.');
  const added = new Set(lent.flatMap(([file]) => lentUnitOf(file) ?? []));
  const kept = [...model.layers].filter(([file]) => !added.has(lentUnitOf(file) ?? ''));
  const layers = new Map([...kept, ...lent]);
  refuseTooManyValues(model.files, layers);
  return { layers, added: [...added].sort() };
}
