import { placeIn, walk } from '../../edit/sources';
import { clusterOfFile } from '../../project/class-names';
import { onceEach } from '../../project/once-each';
import type { Project } from '../../project/project';
import { declarationsPath } from '../../project/storage/declarations';
import { explain } from '../../reclass/explain';
import type { Place } from '../../reclass/files';
import { withoutMarks } from '../../reclass/key-marks';
import type { ResolvedNode } from '../../reclass/resolved-node';
import { isUnresolved } from '../../spec/sourced';
import { textOf } from '../../yaml/plain';
import { isSecretKey } from '../../yaml/secret-keys';
import { dig, isList, isMapping, type Path } from '../../yaml/value';
import type { Carrier } from './carrier';
import { reasonFor } from './reasons';

/** A setting of the cluster's own files that the new model lacks. Its value is not told, as it may be a secret. */
export interface LeftBehind extends Place {
  /** Its keys joined by colons, or the name of a class. */
  readonly setting: string;
  readonly why: string;
}

/** The keys that give values to some of a node's, through any references. The node's own file is named ''. */
class Sources {
  readonly #kinds = new Map<string, number>();
  readonly #known = new Map<string, readonly string[]>();

  constructor(private readonly project: Project) {}

  /** Nodes with the same classes, and the same keys and references in their own files, share a number. */
  readonly #kindOf = onceEach((node: ResolvedNode): number => {
    const shape: unknown[] = node.mergeOrder.slice(0, -1);
    walk(this.project.documentOf(node.file).value, [], (value, path) =>
      shape.push(path, isUnresolved(value) && value),
    );
    const kind = JSON.stringify(shape);
    return this.#kinds.get(kind) ?? this.#kinds.set(kind, this.#kinds.size).size - 1;
  });

  of(node: ResolvedNode, path: Path): readonly string[] {
    const key = JSON.stringify([this.#kindOf(node), path]);
    const known = this.#known.get(key);
    if (known) return known;
    this.#known.set(key, []);
    const found: string[] = [];
    walk(dig(node.parameters, ...path), path, (value, leaf) => {
      if (isMapping(value)) return true;
      for (const setter of explain(this.project.inventory, node, leaf).setters.filter(({ wins }) => wins)) {
        for (const { file, sourcePath } of [setter, ...setter.via])
          found.push(sourceKey(file === node.file ? '' : file, sourcePath));
        for (const reference of setter.references)
          found.push(...(reference.path ? this.of(node, reference.path) : []));
      }
      return true;
    });
    this.#known.set(key, found);
    return found;
  }
}

/** A list counts as one setting. */
function sourceKey(file: string, path: Path): string {
  const end = path.findIndex((step) => typeof step === 'number');
  return `${file}\n${withoutMarks(end < 0 ? path : path.slice(0, end)).join(':')}`;
}

/** What the Salt master's declaration of a node says of its name, role and carried parameters. */
function declaredPaths({ project, node, used }: Carrier): Path[] {
  const params = used.filter(([top]) => top === '_param').map(([, name = '']) => ['params', name]);
  const keys = project.declarations.byHostname.get(node.hostname)?.keys ?? [];
  return keys.flatMap((key) =>
    [['name'], ['domain'], ['classes'], ['repeat'], ...params].map((rest) => [
      ...declarationsPath,
      key,
      ...rest,
    ]),
  );
}

/** Goes through every setting in the cluster's files, so that none is dropped without a word. */
export function leftBehind(project: Project, carriers: readonly Carrier[]): LeftBehind[] {
  const sources = new Sources(project);
  const used = new Set<string>();
  const reasons = new Map<string, string>();
  const sourcesOf = (node: ResolvedNode, path: Path): string[] =>
    sources.of(node, path).map((key) => (key.startsWith('\n') ? node.file + key : key));
  const { master } = project;
  const declared = master ? carriers.flatMap(declaredPaths) : [];
  for (const path of declared) for (const key of master ? sourcesOf(master, path) : []) used.add(key);
  for (const { resolved, used: paths, left } of carriers) {
    for (const path of paths) for (const key of sourcesOf(resolved, path)) used.add(key);
    for (const [path, why] of left) for (const key of sourcesOf(resolved, path)) reasons.set(key, why);
  }

  const mergedBy = new Map<string, ResolvedNode>();
  for (const { resolved } of carriers)
    for (const file of resolved.mergeOrder) if (!mergedBy.has(file)) mergedBy.set(file, resolved);
  const ofOthers = new Set(project.nodes.flatMap(({ name }) => project.inventory.mergeOrder(name)));
  const files = [...project.model.files.keys()].filter(
    (file) =>
      /\.ya?ml$/.test(file) &&
      project.isOwn(file) &&
      (clusterOfFile(file) === project.cluster || ofOthers.has(file)),
  );

  const isOfKubernetes = (file: string): number => Number(mergedBy.has(file) && file.startsWith('classes/'));
  return files
    .sort()
    .sort((a, b) => isOfKubernetes(b) - isOfKubernetes(a))
    .flatMap((file) => {
      const node = mergedBy.get(file);
      const unreached = ofOthers.has(file)
        ? 'It is only for machines that run no kubelet, which are not carried over.'
        : 'No node uses this class.';
      const found: LeftBehind[] = [];
      walk(project.documentOf(file).value, [], (value, path) => {
        if (path.length === 0 || (isMapping(value) && value.size > 0) || (isList(value) && path.length === 1))
          return true;
        const [section, ...keys] = withoutMarks(path);
        const setting = section === 'parameters' ? keys.join(':') : (textOf(value) ?? path.join(':'));
        const key = sourceKey(file, path);
        // The cluster's own classes are gone through themselves.
        const isOwnClass =
          section === 'classes' &&
          (setting.includes('${') || project.isOwn(project.inventory.classFile(setting) ?? ''));
        if (
          setting === '' ||
          isOwnClass ||
          (used.has(key) && !reasons.has(key)) ||
          (used.has(key) && keys[0] === '_param')
        )
          return false;
        const isReplaced =
          node && section === 'parameters' && !isMapping(value) && !sourcesOf(node, keys).includes(key);
        const why = !node
          ? unreached
          : (reasons.get(key) ??
            (isReplaced
              ? 'A later class replaces it.'
              : reasonFor(section === 'parameters' ? setting : String(section), isSecretKey(keys))));
        found.push({ ...placeIn(project, file, path), setting, why });
        return false;
      });
      return found;
    });
}
