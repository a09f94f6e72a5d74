import type { Project } from '../../project/project';
import type { Place } from '../../reclass/files';
import { withoutMark } from '../../reclass/key-marks';
import type { ResolvedNode } from '../../reclass/resolved-node';
import { locate, positionAt } from '../../yaml/locate';
import { entriesOf } from '../../yaml/plain';
import { pythonStr } from '../../yaml/python';
import { dig, isList, isMapping, type Mapping, type Path, type Value } from '../../yaml/value';

/** What one file says about one pillar key. */
export interface Layer {
  readonly file: string;
  /** From the top of the file, with `~` and `=` as written. */
  readonly sourcePath: Path;
  /** Undefined where the file replaces a parent and leaves this key out. */
  readonly raw: Value | undefined;
  /** Whether it discards the layers before it. */
  readonly replaces: boolean;
  /** The file that gives a parent by reference, where the layer is reached through one. */
  readonly referredBy?: string;
}

export interface LayeredNode {
  readonly node: ResolvedNode;
  /** The `parameters` of each file, in merge order. */
  readonly roots: readonly Layer[];
}

/** The layers at a path, and at those below it that were asked for. A form asks for the same few very often. */
interface KnownLayers {
  readonly layers: readonly Layer[];
  readonly below: Map<string, KnownLayers>;
}

const knownLayers = new WeakMap<LayeredNode, KnownLayers>();

/** Every layer at a path, in merge order, those that a later one discards included. */
export function layersAt(on: LayeredNode, path: Path): readonly Layer[] {
  const top = knownLayers.get(on) ?? { layers: on.roots, below: new Map<string, KnownLayers>() };
  knownLayers.set(on, top);
  return path.map(String).reduce(({ layers, below }, key) => {
    const known = below.get(key) ?? { layers: descend(expand(on, layers), key), below: new Map() };
    below.set(key, known);
    return known;
  }, top).layers;
}

/** The key as a mapping spells it. */
export function spellingIn(mapping: Value | undefined, key: string): string | undefined {
  return isMapping(mapping) ? [`~${key}`, `=${key}`, key].find((name) => mapping.has(name)) : undefined;
}

function descend(layers: readonly Layer[], key: string): Layer[] {
  return layers.flatMap((layer) => {
    const spelling = spellingIn(layer.raw, key);
    if (spelling === undefined && !layer.replaces) return [];
    return {
      ...layer,
      sourcePath: [...layer.sourcePath, spelling ?? key],
      raw: spelling === undefined ? undefined : dig(layer.raw, spelling),
      replaces: layer.replaces || spelling === `~${key}`,
    };
  });
}

/** Puts the layers of a list or a mapping in place of each reference to one. */
export function expand(on: LayeredNode, layers: readonly Layer[]): Layer[] {
  return layers.flatMap((layer) => {
    const path = referenceIn(layer.raw);
    if (!path) return layer;
    const value = dig(on.node.parameters, ...path);
    const hasCycle = on.node.faults.some(({ kind }) => kind === 'reference-cycle');
    if (hasCycle || !(isList(value) || isMapping(value))) return layer;
    return live(expand(on, layersAt(on, path))).map((found, index) => ({
      ...found,
      replaces: layer.replaces && index === 0,
      referredBy: mergedIn(layer),
    }));
  });
}

/** The file in whose turn a layer is merged. */
export function mergedIn(layer: Layer): string {
  return layer.referredBy ?? layer.file;
}

/** The layers that no later one discards. */
export function live(layers: readonly Layer[]): Layer[] {
  const last = layers.findLastIndex((layer) => layer.replaces);
  return layers.slice(Math.max(last, 0)).filter((layer) => layer.raw !== undefined);
}

/** What layers merge to, with references left as they are written. */
export function rawOf(on: LayeredNode, layers: readonly Layer[]): Value | undefined {
  const merging = live(expand(on, layers));
  const last = merging.at(-1)?.raw;
  if (isList(last)) return merging.flatMap(({ raw }) => (isList(raw) ? raw : []));
  if (!isMapping(last)) return last;
  const keys = new Set(merging.flatMap(({ raw }) => entriesOf(raw).map(([key]) => withoutMark(key))));
  return new Map(
    [...keys].flatMap((key): [string, Value][] => {
      const children = live(descend(merging, key));
      const only = children.length === 1 ? children[0]?.raw : undefined;
      const raw = typeof only === 'string' ? only : rawOf(on, children);
      return raw === undefined ? [] : [[key, raw]];
    }),
  );
}

/** The line of a layer's key, or of the parent that leaves it out. */
export function placeOfLayer(
  project: Project,
  { file, sourcePath }: Pick<Layer, 'file' | 'sourcePath'>,
): Place {
  const document = project.documentOf(file);
  for (let length = sourcePath.length; length > 0; length--) {
    const found = locate(document, sourcePath.slice(0, length));
    if (found) return { file, line: positionAt(document.text, (found.key ?? found.value).start).line };
  }
  return { file, line: 1 };
}

/** The length of the path to the outermost parent that a layer's file replaces, or 0. */
export function replacedDepth({ sourcePath }: Layer): number {
  return sourcePath.slice(0, -1).findIndex((key) => String(key).startsWith('~')) + 1;
}

/** The path that a value refers to, where it is one reference and nothing else. */
export function referenceIn(raw: Value | undefined): Path | undefined {
  return typeof raw === 'string' ? /^\$\{([^${}\\]+)\}$/.exec(raw)?.[1]?.split(':') : undefined;
}

export function referenceTo(path: string): string {
  return `\${${path}}`;
}

const innermostReference = /(?<!\\)\$\{([^${}]+)\}/g;

/**
 * What a raw value comes to on a node. This is for a value that the pillar does not hold by
 * itself, such as one item of a list or a setting that a later class overrides.
 */
export function resolveRaw(pillar: Mapping, raw: Value): Value {
  if (isList(raw)) return raw.map((item) => resolveRaw(pillar, item));
  if (isMapping(raw)) return new Map([...raw].map(([key, item]) => [key, resolveRaw(pillar, item)]));
  if (typeof raw !== 'string') return raw;
  const path = referenceIn(raw);
  const whole = path && dig(pillar, ...path);
  if (whole !== undefined) return whole;
  const substitute = (text: string): string =>
    text.replace(innermostReference, (written, name: string) => {
      const value = dig(pillar, ...name.split(':'));
      return value === undefined ? written : pythonStr(value);
    });
  const isNested = /\$\{[^}]*\$\{/.test(raw);
  return substitute(isNested ? substitute(raw) : raw).replace(/\\(?=\$[{[])/g, '');
}
