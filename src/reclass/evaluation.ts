import type { Mapping, Scalar, Value } from '../yaml/value';
import { buildTree } from './build-tree';
import type { TreeOutcome } from './dependencies';
import { resolverLimits } from './limits';
import { changesSince } from './merge';
import { type LayerHost, mergeLayers } from './merge-layers';
import { Outcomes } from './outcomes';
import { patchMap } from './patched-map';
import { excerpt, nameOf, problemAt, type TreeProblem } from './problem';
import { asResolved, liesEarlier, noteUnreadKeys } from './referenced-mapping';
import { childAt, type Dead, renderTemplate, type TemplateHost } from './render-template';
import type { Settings } from './settings';
import {
  type Asking,
  type Dict,
  failed,
  isCollection,
  isShape,
  keySize,
  type List,
  literal,
  type Pending,
  type Shape,
  type Sized,
  type Tree,
} from './tree';
import { charge } from './work-budget';

export interface EvaluatedNode {
  readonly name: string;
  readonly answer: (asking: Asking, evaluation: Evaluation) => Shape;
  /** Only its exports are wanted. reclass then takes a parameter with a missing reference for null. */
  readonly isPeer?: boolean;
}

/** Resolves trees on demand against one node's parameters, or against those that many nodes share. */
export class Evaluation implements LayerHost, TemplateHost {
  readonly outcomes: Outcomes;
  private lookUps = 0;

  constructor(
    readonly root: Dict,
    readonly settings: Settings,
    private readonly node: EvaluatedNode | undefined,
    shared?: Evaluation,
  ) {
    this.outcomes = new Outcomes(root, node === undefined, shared?.outcomes);
  }

  shapeOf(tree: Tree): Shape {
    if (isShape(tree)) return tree;
    const { outcomes } = this;
    let outcome = outcomes.find(tree);
    if (!outcome && !this.spend(1, tree)) return unresolved(tree);
    outcome ??= outcomes.work(tree, (fresh) => (fresh.shape = this.settle(this.render(tree))));
    outcomes.use(outcome);
    return outcome.shape ?? this.reportCycle(outcome, tree);
  }

  valueOf(tree: Tree): Sized {
    const shape = this.shapeOf(tree);
    if (!isCollection(shape)) return shape;
    if (shape.fixed) return shape.fixed;
    const { outcomes } = this;
    let outcome = outcomes.find(shape);
    if (!outcome) {
      if (!this.spend(1, tree)) return unresolved(tree);
      if (shape !== tree) outcomes.inProgress.push(tree);
      outcome = outcomes.work(shape, (fresh) => (fresh.sized = this.collect(shape, fresh)));
      if (shape !== tree) outcomes.inProgress.pop();
    }
    outcomes.use(outcome);
    return outcome.sized ?? this.reportCycle(outcome, tree);
  }

  lookUp(path: readonly string[]): Shape | Dead {
    this.outcomes.noteRead(path);
    let found: Shape | Dead = this.root;
    this.lookUps++;
    for (let index = 0; index < path.length && typeof found !== 'string'; index++) {
      const child = childAt(found, path[index] ?? '', index === path.length - 1);
      found = typeof child === 'string' ? child : this.shapeOf(child);
    }
    this.lookUps--;
    return found;
  }

  layerShape(layer: Tree): Shape {
    return layer.kind === 'template' || layer.kind === 'query' ? this.render(layer) : this.shapeOf(layer);
  }

  referenced(source: Dict): Dict {
    return asResolved(source, this.outcomes, (tree) =>
      liesEarlier(tree, this.root, this.outcomes.inProgress),
    );
  }

  report(problem: TreeProblem): void {
    this.outcomes.report(problem);
  }

  spend(steps: number, tree: Tree): boolean {
    return this.outcomes.spend(steps, tree);
  }

  protected render(tree: Pending): Shape {
    if (tree.kind === 'template') return renderTemplate(tree, this);
    if (tree.kind === 'layers') return mergeLayers(tree, this);
    if (tree.kind === 'link') return noteUnreadKeys(this.shapeOf(tree.target), this.outcomes, this.settings);
    this.outcomes.noteOfOneNode();
    if (!this.node) return unresolved(tree);
    return tree.kind === 'name'
      ? this.shapeOf(buildTree({ ...tree.site, raw: tree.form(this.node.name) }, undefined, []))
      : this.node.answer(tree, this);
  }

  private settle(shape: Shape): Shape {
    if (shape.kind !== 'failed' || shape.missing.length === 0) return shape;
    if (this.node?.isPeer && this.settings.groupErrors && this.lookUps > 0) return literal(null, shape.site);
    for (const problem of shape.missing) this.report(problem);
    return failed(shape.value, shape.site);
  }

  private collect(shape: Dict | List, outcome: TreeOutcome): Sized {
    const { outcomes } = this;
    const earlier = shape.kind === 'dict' ? this.earlierValue(shape, outcome) : undefined;
    let size = earlier?.sized.size ?? 0;
    let depth = earlier?.sized.depth ?? 1;
    const read = (child: Tree): Value => {
      const sized = child.kind === 'literal' ? child : this.valueOf(child);
      if (size + sized.size > resolverLimits.pillarSize || sized.depth >= resolverLimits.pillarDepth) {
        const { pillarSize, pillarDepth } = resolverLimits;
        const what = sized.depth < pillarDepth ? `${pillarSize / 1e6} MB` : `${pillarDepth} levels`;
        outcomes.exceed(child, `gives more than ${what}`);
        this.spend(0, child);
        return unresolved(child).value;
      }
      size += sized.size;
      depth = Math.max(depth, sized.depth + 1);
      return sized.value;
    };
    if (shape.kind === 'list') {
      charge(shape.items.length / 4);
      const value = shape.items.map(read);
      return { value, size, depth };
    }

    const entries = new Map<Scalar, Value>();
    const readEntry = (child: Tree | undefined, key: Scalar): void => {
      if (!child || entries.has(key)) return;
      outcomes.key = key;
      entries.set(key, read(child));
      size += keySize(key);
    };
    if (earlier) for (const key of earlier.keys) readEntry(shape.entries.get(key), key);
    else shape.entries.forEach(readEntry);
    charge(entries.size);
    return { value: earlier ? patchMap(earlier.sized.value as Mapping, entries) : entries, size, depth };
  }

  /** The shared value that a node's mapping is a small change to, and the keys to resolve again. */
  private earlierValue(shape: Dict, outcome: TreeOutcome): { sized: Sized; keys: Scalar[] } | undefined {
    const { outcomes } = this;
    const changes = changesSince(shape, (dict) => (dict.fixed ?? outcomes.findShared(dict)) !== undefined);
    const shared = changes && outcomes.findShared(changes.known);
    const sized = changes?.known.fixed ?? shared?.outcome.sized;
    if (!changes || !sized) return undefined;
    let keys = shared ? changes.keys.concat(shared.staleKeys) : changes.keys;
    // `liesEarlier` counts on the top level being resolved in its order.
    if (shape === this.root) keys = inOrderOf(shape, new Set(keys));
    charge(keys.length / 4);
    if (shared?.outcome.troubled) {
      charge(shared.outcome.troubled.length / 4);
      const redone = new Set<Scalar | undefined>(keys);
      const troubled = shared.outcome.troubled.filter(({ key }) => !redone.has(key));
      if (troubled.length > 0) outcome.troubled = troubled;
    }
    return { sized, keys };
  }

  private reportCycle(outcome: TreeOutcome, closing: Tree): Shape & Sized {
    const circle = [...this.outcomes.inProgress.slice(outcome.depth), closing].filter(
      (tree) => !isShape(tree),
    );
    const names = [...new Set(circle.map(({ site }) => nameOf(site)))];
    const { site } = circle.findLast((tree) => tree !== circle[0]) ?? closing;
    const message =
      names.length > 1
        ? `References go round in a circle: ${excerpt([...names, names[0]].join(' → '))}.`
        : `${nameOf(site)} refers to itself, or to a value that holds it.`;
    this.report(problemAt(site, 'reference-cycle', message));
    return unresolved(closing);
  }
}

function inOrderOf({ entries }: Dict, keys: ReadonlySet<Scalar>): Scalar[] {
  const ordered: Scalar[] = [];
  charge(entries.size / 8);
  entries.forEach((_, key) => keys.has(key) && ordered.push(key));
  return ordered;
}

function unresolved(tree: Tree): Shape & Sized {
  const { raw } = tree.site;
  return failed(typeof raw === 'string' ? raw : '${…}', tree.site);
}
