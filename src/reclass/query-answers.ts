import { pythonEquals, pythonRepr, pythonStr } from '../yaml/python';
import type { Scalar, Value } from '../yaml/value';
import { buildTree } from './build-tree';
import type { Chain } from './class-chain';
import { Evaluation } from './evaluation';
import { isPlainLayers } from './merge-layers';
import { OrderedEvaluation } from './ordered-evaluation';
import { nameOf, problemAt, sourcePathOf, type TreeProblem, type TreeSite } from './problem';
import type { Query } from './query';
import { orderMatters } from './referenced-mapping';
import { missingReference } from './render-template';
import { treesOf } from './resolve-node';
import type { Settings } from './settings';
import { type Asking, type Dict, failed, isCollection, isShape, type Shape, type Tree } from './tree';
import { charge } from './work-budget';

interface Peer {
  readonly evaluation: Evaluation;
  readonly exports: Dict;
}

interface Answer {
  readonly shape: Shape;
  readonly problems: readonly TreeProblem[];
}

/** Answers inventory queries from the exports of all nodes. Nodes that ask the same thing share the answer. */
export class QueryAnswers {
  private readonly peers = new Map<Chain, Peer>();
  private readonly answers = new Map<Query, Map<string, Answer>>();

  constructor(
    private readonly chains: readonly Chain[],
    private readonly settings: Settings,
  ) {}

  answer({ query, site }: Asking, asker: Evaluation, environment: Value): Shape {
    const operands: Value[] = [];
    for (const { own, constant = null } of query.tests) {
      const found = own && asker.lookUp(own);
      if (found === 'unresolved') return unanswered(site);
      if (typeof found === 'string') {
        const name = own?.join(this.settings.delimiter) ?? '';
        return unanswered(site, [missingReference(site, name, this.settings)]);
      }
      operands.push(found ? asker.valueOf(found).value : constant);
    }
    const reason = refusalOf(site, operands, asker.root);
    if (reason) {
      asker.report(problemAt(site, 'bad-query', `The query in ${nameOf(site)} fails: ${reason}.`));
      return unanswered(site);
    }

    const known = this.answers.get(query) ?? new Map<string, Answer>();
    this.answers.set(query, known);
    const readsAll = queriesShown(asker.root) === queryOfAllEnvironments;
    const key = pythonRepr([environment, readsAll, ...operands]);
    charge(key.length / 32);
    const answer = known.get(key) ?? this.collect(query, site, operands, environment, readsAll);
    known.set(key, answer);
    for (const problem of answer.problems) asker.report(problem);
    return answer.shape;
  }

  /** Once one query of a node has +AllEnvs, reclass `readsAll` nodes for each, and fails on what is broken there. */
  private collect(
    query: Query,
    site: TreeSite,
    operands: readonly Value[],
    environment: Value,
    readsAll: boolean,
  ): Answer {
    const problems = new Set<TreeProblem>();
    const found = new Map<Scalar, Value>();
    for (const chain of this.chains) {
      charge(1 + query.tests.length + chain.problems.length);
      const { problems: unreadable } = chain.entity;
      if (this.settings.ignoreFailedNode && unreadable.some(({ kind }) => kind === 'syntax')) continue;
      const isAsked = query.spansEnvironments || pythonEquals(chain.environment, environment);
      for (const problem of isAsked || readsAll ? chain.problems : unreadable) problems.add(problem);
      if (!isAsked && !readsAll) continue;

      const read = (path: readonly string[]): Value | undefined =>
        this.exported(chain, path, query, site, problems);
      const matches = query.tests.reduce((soFar, test, index) => {
        const value = read(test.exported);
        const holds = value !== undefined && pythonEquals(value, operands[index]) === test.wantsEqual;
        return test.joiner === 'and' ? soFar && holds : soFar || holds;
      }, true);
      const value = query.exported ? read(query.exported) : null;
      if (isAsked && matches && value !== undefined) found.set(chain.name, value);
    }
    const tree = buildTree({ ...site, raw: query.exported ? found : [...found.keys()] }, undefined, []);
    return { shape: isShape(tree) ? tree : unanswered(site), problems: [...problems] };
  }

  private exported(
    chain: Chain,
    path: readonly string[],
    query: Query,
    site: TreeSite,
    problems: Set<TreeProblem>,
  ): Value | undefined {
    if (path.length === 0) {
      problems.add(
        problemAt(site, 'bad-query', `The query in ${nameOf(site)} names no export. Write exports:NAME.`),
      );
      return undefined;
    }
    const { evaluation, exports } = this.peer(chain);
    // With +IgnoreErrors, an export whose reference is missing is left out.
    const attempt = <T>(read: () => T): T | undefined => {
      const { result, problems: met } = evaluation.outcomes.watch(read);
      const isIgnored = query.ignoresErrors && met.every(({ kind }) => kind === 'missing-reference');
      if (!isIgnored) for (const problem of met) problems.add(problem);
      return met.length > 0 ? undefined : result;
    };
    const prune = (tree: Tree): Value | undefined => {
      const whole = attempt(() => evaluation.valueOf(tree).value);
      if (whole !== undefined || problems.size > 0) return whole;
      const shape = attempt(() => evaluation.shapeOf(tree));
      if (!isCollection(shape)) return undefined;
      if (shape.kind === 'list') return shape.items.map(prune).filter((item) => item !== undefined);
      const entries = Array.from(shape.entries, ([key, child]) => [key, prune(child)] as const);
      return new Map(entries.filter((entry): entry is [Scalar, Value] => entry[1] !== undefined));
    };

    let tree: Tree | undefined = exports;
    for (const step of path) {
      const parent: Tree | undefined = tree;
      const shape: Shape | undefined = parent && attempt(() => evaluation.shapeOf(parent));
      tree = shape?.kind === 'dict' ? shape.entries.get(step) : undefined;
    }
    return tree && prune(tree);
  }

  private peer(chain: Chain): Peer {
    let peer = this.peers.get(chain);
    if (!peer) {
      const { parameters, exports } = treesOf(chain);
      const node = { name: chain.name, answer: refuseNestedQuery, isPeer: true };
      const quick = new Evaluation(parameters, this.settings, node);
      const isOrdered = quick.outcomes.watch(() => quick.valueOf(exports)).problems.includes(orderMatters);
      peer = {
        evaluation: isOrdered ? new OrderedEvaluation(parameters, this.settings, node) : quick,
        exports,
      };
      this.peers.set(chain, peer);
    }
    return peer;
  }
}

function refuseNestedQuery({ site }: Asking, evaluation: Evaluation): Shape {
  evaluation.report(
    problemAt(site, 'bad-query', `A query asks for an export that rests on the query in ${nameOf(site)}.`),
  );
  return unanswered(site);
}

function refusalOf(site: TreeSite, operands: readonly Value[], parameters: Dict): string | undefined {
  if (sourcePathOf(site)[0] === 'exports') return 'an export cannot be a query';
  if (operands.includes(null)) return 'it compares an export with nothing';
  if (queriesShown(parameters) > noQuery) return undefined;
  return 'reclass overlooks a query inside a value that is merged with a reference or with a prefixed key';
}

/** Whether a tree has a query, and whether one has +AllEnvs. Each level includes those below it. */
const [noQuery, someQuery, queryOfAllEnvironments] = [0, 1, 2];
const shown = new WeakMap<Tree, number>();

/** What reclass sees before it has resolved anything, from which it decides which other nodes to read. */
function queriesShown(tree: Tree): number {
  if (tree.kind === 'query') return tree.query.spansEnvironments ? queryOfAllEnvironments : someQuery;
  if (tree.kind !== 'layers' && (!isCollection(tree) || tree.fixed)) return noQuery;
  let most = shown.get(tree);
  if (most !== undefined) return most;
  let children =
    tree.kind === 'dict' ? [...tree.entries.values()] : tree.kind === 'list' ? tree.items : tree.layers;
  if (tree.kind === 'layers' && !isPlainLayers(tree))
    children = children.filter(({ kind }) => kind === 'query');
  charge(children.length / 8);
  most = children.reduce((soFar, child) => Math.max(soFar, queriesShown(child)), noQuery);
  shown.set(tree, most);
  return most;
}

function unanswered(site: TreeSite, missing: readonly TreeProblem[] = []): Shape {
  return failed(pythonStr(site.raw), site, missing);
}
