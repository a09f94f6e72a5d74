import { parseYaml } from '../yaml/parse';
import { entriesOf, textOf } from '../yaml/plain';
import { isTruthy } from '../yaml/python';
import { isList, isMapping, type Mapping, type Value } from '../yaml/value';
import { type ClassMapping, readClassMapping } from './class-mappings';
import { childSite, sectionSite, type TreeProblem, type TreeSite } from './problem';
import { PatternError, pythonRegExp } from './python-regexp';
import { defaultSyntax, type Syntax } from './references';

export const configFile = 'reclass-config.yml';

/** reclass's options, with its defaults. */
export interface Settings extends Syntax {
  /** The folder that holds the next two, as an absolute path or one from `reclass-config.yml`. */
  readonly baseFolder: string;
  /** Without a final slash. */
  readonly nodesFolder: string;
  readonly classesFolder: string;
  readonly composeNodeName: boolean;
  readonly isKapitan: boolean;
  readonly classMappings: readonly ClassMapping[];
  readonly classMappingsMatchPath: boolean;
  /** Missing classes that match one of these are skipped. */
  readonly ignoredClasses: readonly RegExp[];
  readonly automaticParameters: boolean;
  readonly scalarParameters: string | undefined;
  readonly defaultEnvironment: Value;
  readonly overridePrefix: string;
  readonly constantPrefix: string;
  readonly strictConstants: boolean;
  readonly allowScalarOverDict: boolean;
  readonly allowScalarOverList: boolean;
  readonly allowListOverScalar: boolean;
  readonly allowDictOverScalar: boolean;
  readonly allowNoneOverride: boolean;
  readonly ignoreOverwrittenMissing: boolean;
  readonly ignoreFailedNode: boolean;
  readonly groupErrors: boolean;
}

/** A Salt master never reads `reclass-config.yml`, so its options, as YAML, replace all but the folders. `defaults` are Kapitan's. */
export function readSettings(
  text: string | undefined,
  saltOptions?: string,
  defaults?: string,
): { settings: Settings; problems: TreeProblem[] } {
  const own = readOptions(text, defaults);
  if (saltOptions === undefined) return own;
  const { baseFolder, nodesFolder, classesFolder } = own.settings;
  const settings = { ...readOptions(saltOptions).settings, baseFolder, nodesFolder, classesFolder };
  return { settings, problems: own.problems };
}

function readOptions(
  text: string | undefined,
  defaults = '',
): { settings: Settings; problems: TreeProblem[] } {
  const file = { path: configFile, text: text ?? '{}' };
  const { value, errors } = parseYaml(file.text);
  const problems: TreeProblem[] = errors.map(({ message, start }) => {
    return { kind: 'syntax', message, site: sectionSite(file, ''), offset: start };
  });
  const config: Mapping = new Map([
    ...entriesOf(parseYaml(defaults).value),
    ...(isMapping(value) ? value : []),
  ]);
  const siteOf = (key: string): TreeSite => sectionSite(file, key, config.get(key));
  const fail = (site: TreeSite, message: string): void =>
    void problems.push({ kind: 'bad-config', message, site });
  if (!isMapping(value) && errors.length === 0) {
    fail(siteOf(''), `${configFile} must hold a mapping of settings. Add one, or delete the file.`);
  }

  const flag = (key: string, fallback = false): boolean =>
    config.has(key) ? isTruthy(config.get(key)) : fallback;
  const word = (key: string, fallback: string): string => {
    const found = config.has(key) ? config.get(key) : fallback;
    if (typeof found === 'string' && found !== '') return found;
    fail(siteOf(key), `${key} must be text that is not empty.`);
    return fallback;
  };
  const pair = (key: string, fallback: readonly [string, string]): readonly [string, string] => {
    const found = config.has(key) ? config.get(key) : fallback;
    const [open, close, extra] = isList(found)
      ? found.map((item) => (typeof item === 'string' ? item : ''))
      : [];
    if (open && close && extra === undefined) return [open, close];
    fail(siteOf(key), `${key} must be a list of two texts.`);
    return fallback;
  };
  const uri = (key: string, fallback: string): string => (flag(key) ? word(key, fallback) : fallback);
  const base = uri('inventory_base_uri', '.');
  const uris = { nodes: uri('nodes_uri', 'nodes'), classes: uri('classes_uri', 'classes') };
  // The model's folder stands for the base, as with `reclass -b`, unless a folder lies beside the base.
  const isBeside = !isAbsolute(base) && Object.values(uris).some((path) => !folderInModel(path, base));
  const folder = (name: keyof typeof uris): string => {
    const path = uris[name];
    const inside = folderInModel(isBeside && !isAbsolute(path) ? `${base}/${path}` : path, base);
    if (!inside)
      fail(siteOf(`${name}_uri`), `${name}_uri is ${path}, which is not a folder inside the model.`);
    return inside || name;
  };
  const patterns = <T>(key: string, items: Value, read: (text: string, site: TreeSite) => T): T[] => {
    if (!isList(items)) fail(siteOf(key), `${key} must be a list.`);
    return (isList(items) ? items : []).flatMap((item, index) => {
      const site = childSite(siteOf(key), index, item);
      try {
        if (typeof item !== 'string') throw new PatternError('it is not text');
        return [read(item, site)];
      } catch (error) {
        if (!(error instanceof PatternError)) throw error;
        fail(site, `The entry ${textOf(item) ?? index + 1} of ${key} cannot be used: ${error.message}.`);
        return [];
      }
    });
  };

  const [nodesFolder, classesFolder] = [folder('nodes'), folder('classes')];
  if (nodesFolder.startsWith(classesFolder) || classesFolder.startsWith(nodesFolder)) {
    fail(
      siteOf('nodes_uri'),
      `The folders of nodes (${nodesFolder}) and classes (${classesFolder}) overlap.`,
    );
  }
  if (word('storage_type', 'yaml_fs') !== 'yaml_fs') {
    fail(siteOf('storage_type'), 'Only the storage_type yaml_fs is supported.');
  }
  const ignored = config.get('ignore_class_notfound_regexp') ?? '';
  const ignoredList = isList(ignored) && ignored.length > 0 ? ignored : [isList(ignored) ? '' : ignored];

  const settings: Settings = {
    baseFolder: isBeside ? '.' : base,
    nodesFolder,
    classesFolder,
    composeNodeName: flag('compose_node_name'),
    isKapitan: defaults !== '',
    classMappings: flag('class_mappings')
      ? patterns('class_mappings', config.get('class_mappings') ?? null, readClassMapping)
      : [],
    classMappingsMatchPath: flag('class_mappings_match_path'),
    ignoredClasses: flag('ignore_class_notfound')
      ? patterns('ignore_class_notfound_regexp', ignoredList, (source) => pythonRegExp(source, 'start'))
      : [],
    automaticParameters: flag('automatic_parameters', true),
    scalarParameters: flag('scalar_parameters') ? textOf(config.get('scalar_parameters')) : undefined,
    defaultEnvironment: config.has('default_environment')
      ? (config.get('default_environment') ?? null)
      : 'base',
    delimiter: word('delimiter', defaultSyntax.delimiter),
    escape: word('escape_character', defaultSyntax.escape),
    reference: pair('reference_sentinels', defaultSyntax.reference),
    query: pair('export_sentinels', defaultSyntax.query),
    overridePrefix: word('dict_key_override_prefix', '~'),
    constantPrefix: word('dict_key_constant_prefix', '='),
    strictConstants: flag('strict_constant_parameters', true),
    allowScalarOverDict: flag('allow_scalar_over_dict'),
    allowScalarOverList: flag('allow_scalar_over_list'),
    allowListOverScalar: flag('allow_list_over_scalar'),
    allowDictOverScalar: flag('allow_dict_over_scalar'),
    allowNoneOverride: flag('allow_none_override'),
    ignoreOverwrittenMissing: flag('ignore_overwritten_missing_references', true),
    ignoreFailedNode: flag('inventory_ignore_failed_node'),
    groupErrors: flag('group_errors', true),
  };
  return { settings, problems };
}

function isAbsolute(path: string): boolean {
  return /^[/~]/.test(path);
}

/** A path from the base, without `.` and `..`. Undefined for one that leads out of it. */
export function folderInModel(path: string, base = ''): string | undefined {
  const prefix = base.replace(/\/*$/, '/');
  const relative = isAbsolute(base) && path.startsWith(prefix) ? path.slice(prefix.length) : path;
  if (isAbsolute(relative)) return undefined;
  const parts: string[] = [];
  for (const part of relative.split('/')) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  return parts.join('/');
}
