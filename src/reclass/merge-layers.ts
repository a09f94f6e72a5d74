import { typeName } from '../yaml/python';
import { mergeDicts, readKeys } from './merge';
import { nameOf, noFile, pathOfSite, type TreeProblem } from './problem';
import type { FaultKind } from './resolved-node';
import type { Settings } from './settings';
import {
  constantPrefix,
  type Dict,
  isCollection,
  isShape,
  type Layers,
  listTree,
  literal,
  noPrefix,
  overridePrefix,
  type Shape,
  type Tree,
} from './tree';

export interface LayerHost {
  readonly settings: Settings;
  /** A layer's shape, with its missing references left to the caller. */
  layerShape(layer: Tree): Shape;
  report(problem: TreeProblem): void;
  /** A mapping that a reference brings to a merge. */
  referenced(source: Dict): Dict;
  /** False once the work for this node is over the limit. */
  spend(steps: number, tree: Tree): boolean;
}

/** A problem takes as much memory as this many values, and layers that grow can meet one millions of times. */
const stepsOfProblem = 25;

/** reclass's merge rules. On a conflict the collection is kept, since it holds more of the pillar. */
export function mergeLayers(stack: Layers, host: LayerHost): Shape {
  const { settings } = host;
  const forgiven: TreeProblem[] = [];
  let output: Shape = literal(null, stack.site);
  let previous: Tree = stack;
  let constant: Tree | undefined;
  const refuse = (layer: Tree, kind: FaultKind, message: string): void => {
    if (!host.spend(stepsOfProblem, stack)) return;
    const path = pathOfSite(stack.trail);
    host.report({ kind, message: `${nameOf(stack.trail)} ${message}`, site: layer.site, path });
  };

  for (const [index, layer] of stack.layers.entries()) {
    if (!host.spend(0.25, stack)) break;
    let next = host.layerShape(layer);
    if (next.kind === 'failed' && next.missing.length > 0) {
      host.spend(next.missing.length, stack);
      const isLast = index === stack.layers.length - 1;
      if (settings.ignoreOverwrittenMissing && !isCollection(output) && !isLast) {
        forgiven.push(...next.missing);
        next = literal(null, layer.site);
      } else if (isLast && !isCollection(output) && !constant) return next;
      else next.missing.forEach((problem) => host.report(problem));
    }
    if (constant) {
      if (settings.strictConstants)
        refuse(layer, 'constant-changed', `is constant ${where(constant)} and cannot be set again.`);
      continue;
    }
    if (next.kind === 'dict' && !isShape(layer)) next = host.referenced(next);

    const isEmpty: boolean = output.kind === 'failed' || (output.kind === 'literal' && output.value === null);
    const merged: Shape | undefined =
      isEmpty || layer.prefix & overridePrefix ? next : mergeShapes(output, next, stack, host);
    if (!merged) {
      const hint = `Write ${settings.overridePrefix}${stack.trail.key} to replace it.`;
      refuse(
        layer,
        'merge-conflict',
        `is ${describe(output)} ${where(previous)}, and ${describe(next)} cannot be merged over it. ${hint}`,
      );
    }
    output = merged ?? (isCollection(next) ? next : output);
    previous = layer;
    if (layer.prefix & constantPrefix) constant = layer;
  }
  if (isCollection(output)) forgiven.forEach((problem) => host.report(problem));
  return output.kind === 'failed' ? { ...output, missing: [] } : output;
}

function mergeShapes(output: Shape, next: Shape, stack: Layers, host: LayerHost): Shape | undefined {
  const { settings } = host;
  if (next.kind === 'failed') return isCollection(output) ? output : next;
  if (next.kind === 'literal') {
    if (!isCollection(output) || (next.value === null && settings.allowNoneOverride)) return next;
    return (output.kind === 'dict' ? settings.allowScalarOverDict : settings.allowScalarOverList)
      ? next
      : undefined;
  }
  if (next.kind === 'list') {
    const earlier = output.kind === 'literal' && settings.allowListOverScalar ? [output] : undefined;
    const items = output.kind === 'list' ? output.items : earlier;
    if (!items) return undefined;
    return host.spend((items.length + next.items.length) / 4, stack)
      ? listTree(items.concat(next.items), next.site)
      : output;
  }
  if (output.kind !== 'dict')
    return output.kind === 'literal' && settings.allowDictOverScalar ? next : undefined;
  const report = (problem: TreeProblem): void => host.report(problem);
  return mergeDicts(
    readKeys(output, settings, report),
    readKeys(next, settings, report),
    stack.trail,
    stack.isGrowing ? 'growing' : 'once',
  );
}

/** Scalars alone or lists alone, which reclass merges before it resolves anything. */
export function isPlainLayers(tree: Tree): boolean {
  if (tree.kind !== 'layers') return false;
  const kind = tree.layers[0]?.kind === 'list' ? 'list' : 'literal';
  return tree.layers.every((layer) => layer.kind === kind && layer.prefix === noPrefix);
}

function where({ site }: Tree): string {
  return site.file === noFile ? 'in reclass itself' : `in ${site.file.path}`;
}

function describe(shape: Shape): string {
  const type = isCollection(shape) ? (shape.kind === 'dict' ? 'mapping' : 'list') : typeName(shape.value);
  if (type === 'null') return 'an empty value';
  return type === 'text' ? type : `${type === 'integer' ? 'an' : 'a'} ${type}`;
}
