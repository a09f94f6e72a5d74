import { typeName } from '../yaml/python';
import type { Scalar } from '../yaml/value';
import { mergeDicts, readKeys } from './merge';
import { nameOf, noFile, pillarPathOf, type Problem } from './problem';
import type { FaultKind } from './resolved-node';
import type { Settings } from './settings';
import { constantPrefix, dict, isCollection, isShape, list, literal, noPrefix, overridePrefix } from './tree';
import type { Dict, Layers, Shape, Tree } from './tree';

export interface LayerHost {
  readonly settings: Settings;
  /** A layer's shape, with its missing references left to the caller. */
  layerShape(layer: Tree): Shape;
  report(problem: Problem): void;
  /** Whether reclass, at this point of its work, would have resolved this part of a referenced mapping. */
  isResolvedYet(tree: Tree): boolean;
  /** False once the work for this node is over the limit. */
  spend(steps: number, tree: Tree): boolean;
}

/** reclass's merge rules. On a conflict the collection is kept, since it holds more of the pillar. */
export function mergeLayers(stack: Layers, host: LayerHost): Shape {
  const { settings } = host;
  const forgiven: Problem[] = [];
  let output: Shape = literal(null, stack.site);
  let previous: Tree = stack;
  let constant: Tree | undefined;
  const refuse = (layer: Tree, kind: FaultKind, message: string): void =>
    host.report({
      kind,
      message: `${nameOf(stack.trail)} ${message}`,
      site: layer.site,
      path: pillarPathOf(stack.trail),
    });

  for (const [index, layer] of stack.layers.entries()) {
    let next = host.layerShape(layer);
    if (next.kind === 'failed' && next.missing.length > 0) {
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
    if (next.kind === 'dict' && !isShape(layer)) next = asResolved(next, host);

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
      ? list(items.concat(next.items), next.site)
      : output;
  }
  if (output.kind !== 'dict')
    return output.kind === 'literal' && settings.allowDictOverScalar ? next : undefined;
  const report = (problem: Problem): void => host.report(problem);
  return mergeDicts(readKeys(output, settings, report), readKeys(next, settings, report), stack.trail);
}

/** A referenced mapping brings its values, and not the prefixes and layers that they came from. */
function asResolved(source: Dict, host: LayerHost): Dict {
  if (!host.spend(1 + source.entries.size / 4, source)) return dict(new Map(), source.site);
  const entries = new Map<Scalar, Tree>();
  let isChanged = source.prefix !== noPrefix;
  source.entries.forEach((tree, key) => {
    let resolved = tree;
    if (tree.kind === 'dict') resolved = asResolved(tree, host);
    else if (tree.kind === 'layers' || tree.prefix !== noPrefix) {
      if (isShape(tree)) resolved = { ...tree, prefix: noPrefix };
      else if (!dependsOnOrder(tree) || host.isResolvedYet(tree)) {
        resolved = { kind: 'link', site: tree.site, prefix: noPrefix, target: tree };
      }
    }
    isChanged ||= resolved !== tree;
    entries.set(key, resolved);
  });
  return isChanged ? dict(entries, source.site) : source;
}

/** Whether merging its layers one by one can end differently from merging their outcome. */
function dependsOnOrder(tree: Tree): boolean {
  if (tree.kind !== 'layers') return true;
  const isPlain = (kind: Tree['kind']): boolean => tree.layers.every((layer) => layer.kind === kind);
  return tree.layers.some((layer) => layer.prefix !== noPrefix) || !(isPlain('literal') || isPlain('list'));
}

function where({ site }: Tree): string {
  return site.file === noFile ? 'in reclass itself' : `in ${site.file.path}`;
}

function describe(shape: Shape): string {
  const type = isCollection(shape) ? (shape.kind === 'dict' ? 'mapping' : 'list') : typeName(shape.value);
  if (type === 'null') return 'an empty value';
  return type === 'text' ? type : `${type === 'integer' ? 'an' : 'a'} ${type}`;
}
