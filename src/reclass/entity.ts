import { parseYaml, recentYaml } from '../yaml/parse';
import { pythonStr, typeName } from '../yaml/python';
import { isList, isMapping, type Mapping, type Value } from '../yaml/value';
import { buildTree, rebuildTree } from './build-tree';
import { readKeys } from './merge';
import { childSite, excerpt, sectionSite, type SourceFile, type TreeProblem, type TreeSite } from './problem';
import type { Settings } from './settings';
import type { Dict, Tree } from './tree';

export interface ListedClass {
  /** Absolute, with any reference as written. */
  readonly name: string;
  readonly site: TreeSite;
}

/** One class or node file, ready to merge. */
export interface Entity {
  readonly file: SourceFile;
  readonly classes: readonly ListedClass[];
  readonly applications: readonly string[];
  /** The applications that it takes away from the classes that it includes. */
  readonly negations: readonly string[];
  readonly parameters: Dict | undefined;
  readonly exports: Dict | undefined;
  readonly environment: Value;
  readonly problems: readonly TreeProblem[];
  /** For the next reading of the file: its document's skeleton, and its parameters with their keys unread. */
  readonly skeleton: string | undefined;
  readonly written: Tree | undefined;
}

/** `earlier` is the same file before an edit. */
export function readEntity(file: SourceFile, name: string, settings: Settings, earlier?: Entity): Entity {
  const { value, errors, skeleton } = parseYaml(file.text, earlier && recentYaml(earlier.file.text));
  const isAlike = skeleton !== undefined && skeleton === earlier?.skeleton && earlier.problems.length === 0;
  const problems: TreeProblem[] = errors.map(({ code, message, start }) => {
    return { kind: code === 'limit' ? code : 'syntax', message, site: sectionSite(file, ''), offset: start };
  });
  // After a syntax error the rest is guesswork, and its faults would only mislead.
  const further = errors.length > 0 ? [] : problems;
  const fail = (site: TreeSite, message: string): void =>
    void further.push({ kind: 'bad-file', message, site });
  const sections: Mapping = isMapping(value) ? value : new Map();
  if (value !== null && !isMapping(value)) {
    fail(
      sectionSite(file, ''),
      `The file must be a mapping with keys such as classes and parameters, not ${typeName(value)}.`,
    );
  }

  const names = (section: string): ListedClass[] => {
    const site = sectionSite(file, section, sections.get(section));
    const items = iterate(site.raw);
    if (!items) fail(site, `${section} must be a list of names.`);
    return (items ?? []).flatMap((item, index) => {
      const itemSite = childSite(site, index, item);
      if (typeof item === 'string' && (item !== '' || section !== 'classes'))
        return [{ name: item, site: itemSite }];
      const what =
        item === null || item === '' ? 'an empty item' : `${excerpt(pythonStr(item))}, which is not text`;
      fail(itemSite, `${section} lists ${what}.`);
      return [];
    });
  };
  const build = (section: string, known?: Tree): Tree | undefined => {
    const site = sectionSite(file, section, sections.get(section));
    if (site.raw === null) return undefined;
    return known ? rebuildTree(known, site.raw, settings, further) : buildTree(site, settings, further);
  };
  const read = (built: Tree | undefined): Dict | undefined => {
    if (built?.kind === 'dict') return readKeys(built, settings, (problem) => further.push(problem));
    if (built) fail(built.site, `${built.site.key} must be a mapping, not ${typeName(built.site.raw)}.`);
    return undefined;
  };

  const classes = names('classes').map((listed) => ({
    ...listed,
    name: absoluteClassName(listed.name, name),
  }));
  const applications = new Set<string>();
  const negations: string[] = [];
  for (const { name: application } of names('applications')) {
    if (application.startsWith('~')) {
      applications.delete(application.slice(1));
      negations.push(application.slice(1));
    } else applications.add(application);
  }
  const valid = validClasses(classes, further);
  const written = build('parameters', isAlike ? earlier.written : undefined);
  // With the same skeleton come the same keys.
  const hasPlainKeys = isAlike && earlier.parameters === earlier.written;
  return {
    file,
    classes: valid,
    applications: [...applications],
    negations,
    parameters: hasPlainKeys && written?.kind === 'dict' ? written : read(written),
    exports: read(build('exports')),
    environment: sections.get('environment') ?? null,
    problems,
    skeleton,
    written,
  };
}

/** Each leading dot drops one part of the including class's name, so `.x` in `db/init.yml` is `x`. */
export function absoluteClassName(listed: string, includer: string): string {
  if (!listed.startsWith('.')) return listed;
  const rest = listed.replace(/^\.+/, '');
  const parent = includer
    .split('.')
    .slice(0, rest.length - listed.length)
    .join('.');
  return parent === '' ? rest : `${parent}.${rest}`;
}

/** Without repeats, and without the names that reclass refuses. */
export function validClasses(classes: readonly ListedClass[], problems: TreeProblem[]): ListedClass[] {
  const seen = new Set<string>();
  return classes.filter(({ name, site }) => {
    if (!/[ /]/.test(name)) return !seen.has(name) && seen.add(name);
    const message = `The class name ${excerpt(name)} holds ${name.includes('/') ? 'a slash; its parts are joined by dots' : 'a space'}.`;
    problems.push({ kind: 'bad-file', message, site, subject: name });
    return false;
  });
}

/** reclass loops over whatever it finds, so text gives its letters and a mapping its keys. */
function iterate(value: Value): readonly Value[] | undefined {
  if (value === null) return [];
  if (isList(value)) return value;
  if (isMapping(value)) return [...value.keys()];
  return typeof value === 'string' ? Array.from(value) : undefined;
}
