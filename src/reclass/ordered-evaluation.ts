import type { Scalar } from '../yaml/value';
import { type EvaluatedNode, Evaluation } from './evaluation';
import { resolverLimits } from './limits';
import { isPlainLayers } from './merge-layers';
import { sourcePathOf } from './problem';
import type { Settings } from './settings';
import {
  dict,
  type Dict,
  isCollection,
  isShape,
  type List,
  listTree,
  noPrefix,
  type Pending,
  type Shape,
  type Tree,
} from './tree';

/**
 * Resolves step by step as reclass does, sharing nothing. reclass copies a referenced mapping as far as it
 * has resolved it so far, and merging onto an entry that is still unresolved changes that entry in every
 * copy, the original included. This is for the few nodes where that can show.
 */
export class OrderedEvaluation extends Evaluation {
  override readonly root: Dict;
  private readonly queue: Tree[] = [];

  constructor(root: Dict, settings: Settings, node: EvaluatedNode) {
    super(root, settings, node);
    this.root = this.referenced(withChildren(root, ownCopy));
  }

  /** Goes through the pillar in order, and then through what the references brought in. */
  resolveAll(): this {
    this.enqueue(this.root);
    for (const tree of this.queue) this.shapeOf(tree);
    return this;
  }

  override shapeOf(tree: Tree): Shape {
    const isNew = !isShape(tree) && !this.outcomes.find(tree) && !isPlainLayers(tree);
    const shape = super.shapeOf(tree);
    if (isNew) this.enqueue(shape);
    return shape;
  }

  override referenced(source: Dict): Dict {
    return withChildren(source, (child) => this.snapshot(child, 1));
  }

  protected override render(tree: Pending): Shape {
    // A mapping that is merged into itself gains a level with each round.
    if (tree.kind === 'layers') this.limitDepth(tree, sourcePathOf(tree.trail).length);
    const shape = super.render(tree);
    return isCollection(shape) ? withChildren(shape, (child) => this.snapshot(child, 1)) : shape;
  }

  private enqueue(tree: Tree): void {
    if (!this.spend(0.25, tree)) return;
    if (!isShape(tree)) this.queue.push(tree);
    else if (isCollection(tree) && !tree.fixed) {
      (tree.kind === 'dict' ? tree.entries : tree.items).forEach((child) => this.enqueue(child));
    }
  }

  private limitDepth(tree: Tree, depth: number): void {
    const { pillarDepth } = resolverLimits;
    if (depth > pillarDepth) this.outcomes.exceed(tree, `gives more than ${pillarDepth} levels`);
  }

  private snapshot(tree: Tree, depth: number): Tree {
    this.limitDepth(tree, depth);
    if (!this.spend(1, tree)) return tree;
    const isReady =
      isShape(tree) || tree.kind === 'name' || isPlainLayers(tree) || this.outcomes.find(tree)?.shape;
    if (!isReady) return tree.kind === 'layers' ? { ...tree, isGrowing: true } : { ...tree };
    const shape = this.shapeOf(tree);
    if (isCollection(shape)) return withChildren(shape, (child) => this.snapshot(child, depth + 1));
    return { ...shape, prefix: noPrefix };
  }
}

/** With lists of layers that no other node has. */
function ownCopy(tree: Tree): Tree {
  if (tree.kind === 'layers') return { ...tree, layers: tree.layers.map(ownCopy), isGrowing: true };
  return isCollection(tree) && !tree.fixed ? { ...withChildren(tree, ownCopy), prefix: tree.prefix } : tree;
}

function withChildren<T extends Dict | List>(tree: T, change: (child: Tree) => Tree): T {
  if (tree.kind === 'list') return listTree(tree.items.map(change), tree.site) as T;
  const entries = new Map<Scalar, Tree>();
  tree.entries.forEach((child, key) => entries.set(key, change(child)));
  return dict(entries, tree.site) as T;
}
