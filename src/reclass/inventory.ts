import { type Chain, Chains, Step } from './class-chain';
import { type Entity, readEntity } from './entity';
import { type EvaluatedNode, Evaluation } from './evaluation';
import { classNameOf, type FileIndex, indexFiles } from './file-index';
import { type Files, haveSamePaths } from './files';
import { kapitanDefaults } from './kapitan';
import { resolverLimits } from './limits';
import { faultOf } from './problem';
import { QueryAnswers } from './query-answers';
import { resolveNode, treesOf } from './resolve-node';
import type { Fault, ResolvedNode } from './resolved-node';
import { configFile, readSettings, type Settings } from './settings';
import { EarlierEvaluations } from './shared-evaluations';
import { charge, withinBudget, type WorkBudget } from './work-budget';

/** What inventories with the same settings hand on to each other. It refers to none of them. */
interface Memory {
  /** The texts that the settings are read from. */
  readonly options: Parameters<typeof readSettings>;
  readonly settings: Settings;
  readonly configFaults: readonly Fault[];
  /** The latest reading of each file. */
  readonly entities: Map<string, Entity>;
  readonly root: Step;
  readonly beforeEdit: EarlierEvaluations;
}

const chainsOfNodes = new WeakMap<ResolvedNode, Chain>();
const stepsOfNodes = new WeakMap<ResolvedNode, number>();

/** A set of files as reclass sees it. Everything is worked out when it is first asked for. */
export class Inventory {
  readonly settings: Settings;
  /** Those for which reclass refuses every node. Each node's faults include them. */
  readonly faults: readonly Fault[];
  private readonly memory: Memory;
  private readonly index: FileIndex;
  private readonly chains: Chains;
  private readonly resolved = new Map<string, ResolvedNode>();
  private readonly budget: WorkBudget = { spent: 0 };
  private costliest = { file: '', steps: 0 };
  private queries: QueryAnswers | undefined;

  constructor(
    readonly files: Files,
    previous?: Inventory,
    readonly saltOptions?: string,
  ) {
    const options: Memory['options'] = [files.get(configFile), saltOptions, kapitanDefaults(files)];
    const earlier = previous?.memory.options.every((text, index) => text === options[index])
      ? previous
      : undefined;
    this.memory = earlier?.memory ?? newMemory(options);
    const { settings, entities, root, configFaults } = this.memory;
    this.settings = settings;
    this.index = earlier && haveSamePaths(earlier.files, files) ? earlier.index : indexFiles(files, settings);
    if (this.index !== earlier?.index)
      for (const path of entities.keys()) if (!files.has(path)) entities.delete(path);
    this.faults = [...configFaults, ...this.index.faults];
    this.chains = new Chains(root, (name) => this.entity(this.classFile(name), name), settings);
  }

  get nodeNames(): readonly string[] {
    return this.index.nodeNames;
  }

  /** The work done so far, of which `resolverLimits.stepsOfAllNodes` is allowed. */
  get steps(): number {
    return this.budget.spent;
  }

  get classNames(): readonly string[] {
    return this.index.classNames;
  }

  nodeFile(name: string): string | undefined {
    return this.index.nodes.get(name);
  }

  classFile(className: string): string | undefined {
    return this.index.classes.get(className);
  }

  /** The class that a file at this path is, or would be. */
  classNameOf(file: string): string | undefined {
    return classNameOf(file, this.settings);
  }

  resolve(name: string): ResolvedNode {
    let node = this.resolved.get(name);
    if (!node) {
      node = this.resolveEntity(name, () => this.entity(this.nodeFile(name), name));
      this.resolved.set(name, node);
    }
    return node;
  }

  /** A node's `mergeOrder`, for less than it costs to resolve the node. */
  mergeOrder(name: string): readonly string[] {
    const entity = this.entity(this.nodeFile(name), name);
    if (!entity) return [];
    const chain = withinBudget(this.budget, () => this.chains.of(name, entity));
    return [...(chain?.last.mergeOrder ?? []), entity.file.path];
  }

  /** A node that has no file. Its places name the file that it would have. */
  resolveText(name: string, text: string): ResolvedNode {
    const path = this.usualFileOf(name);
    return this.resolveEntity(name, () => readEntity({ path, text }, name, this.settings));
  }

  /** How a resolved node was put together, and a way to resolve any part of it again. */
  inspect(node: ResolvedNode): { chain: Chain; evaluation: Evaluation } {
    const chain = chainsOfNodes.get(node) ?? chainsOfNodes.get(this.resolve(node.name));
    if (!chain) throw new Error(`The node ${node.name} was not resolved by an inventory.`);
    const asker = { name: node.name, answer: this.answerFor(chain) };
    return { chain, evaluation: new Evaluation(treesOf(chain).parameters, this.settings, asker) };
  }

  private resolveEntity(name: string, read: () => Entity | undefined): ResolvedNode {
    const file = this.usualFileOf(name);
    if (this.nodeNames.length > resolverLimits.nodes) {
      const message = `There are more than ${resolverLimits.nodes.toLocaleString('en')} nodes, which is the limit.`;
      return this.emptyNode(name, file, {
        kind: 'limit',
        message,
        file: this.usualFileOf(this.nodeNames[0] ?? name),
        line: 1,
      });
    }
    const { spent } = this.budget;
    const node = withinBudget(this.budget, () => {
      const entity = read();
      return entity ? this.workOut(name, entity) : this.missingNode(name);
    });
    const steps = this.budget.spent - spent;
    if (steps > this.costliest.steps) this.costliest = { file, steps };
    if (node) return node;
    const message = `Resolving all the nodes takes more than ${resolverLimits.stepsOfAllNodes.toLocaleString('en')} steps, which is the limit. This node takes the most: look for references that expand its own values many times.`;
    return this.emptyNode(name, file, {
      kind: 'limit',
      message,
      file: this.costliest.file || file,
      line: 1,
    });
  }

  private workOut(name: string, entity: Entity): ResolvedNode {
    const chain = this.chains.of(name, entity);
    let node = chain.last.resolved.get(entity);
    // What is kept from an earlier inventory takes memory all the same.
    if (node) charge(stepsOfNodes.get(node) ?? 0);
    else {
      const { spent } = this.budget;
      let asksOthers = false as boolean;
      node = resolveNode(chain, this.settings, this.memory.beforeEdit, (asking, evaluation) => {
        asksOthers = true;
        return this.answerFor(chain)(asking, evaluation);
      });
      stepsOfNodes.set(node, this.budget.spent - spent);
      if (!asksOthers) chain.last.resolved.set(entity, node);
    }
    if (this.faults.length > 0) node = { ...node, faults: [...this.faults, ...node.faults] };
    chainsOfNodes.set(node, chain);
    return node;
  }

  private answerFor({ environment }: Chain): EvaluatedNode['answer'] {
    return (asking, evaluation) => {
      this.queries ??= new QueryAnswers(
        this.nodeNames.flatMap((name) => {
          const entity = this.entity(this.nodeFile(name), name);
          return entity ? [this.chains.of(name, entity)] : [];
        }),
        this.settings,
      );
      return this.queries.answer(asking, evaluation, environment);
    };
  }

  private missingNode(name: string): ResolvedNode {
    const file = this.usualFileOf(name);
    const message = `The node ${name} has no file under ${this.settings.nodesFolder}/.`;
    return this.emptyNode(name, file, { kind: 'missing-node', message, file, line: 1, subject: name });
  }

  /** A node without classes or parameters of its own, in the place of one that cannot be resolved at all. */
  private emptyNode(name: string, path: string, fault: Fault): ResolvedNode {
    const entity = readEntity({ path, text: '' }, name, this.settings);
    const chain = {
      name,
      entity,
      environment: this.settings.defaultEnvironment,
      last: new Step(),
      branches: [],
      problems: [],
    };
    const node = {
      ...resolveNode(chain, this.settings, this.memory.beforeEdit, this.answerFor(chain)),
      faults: [fault, ...this.faults],
    };
    chainsOfNodes.set(node, chain);
    return node;
  }

  private usualFileOf(name: string): string {
    return this.nodeFile(name) ?? `${this.settings.nodesFolder}/${name}.yml`;
  }

  private entity(path: string | undefined, name: string): Entity | undefined {
    const text = path === undefined ? undefined : this.files.get(path);
    if (path === undefined || text === undefined) return undefined;
    let entity = this.memory.entities.get(path);
    if (entity?.file.text !== text) {
      entity = readEntity({ path, text }, name, this.settings, entity);
      this.memory.entities.set(path, entity);
    }
    return entity;
  }
}

function newMemory(options: Memory['options']): Memory {
  const { settings, problems } = readSettings(...options);
  const configFaults = problems.map((problem) => faultOf(problem));
  return {
    options,
    settings,
    configFaults,
    entities: new Map(),
    root: new Step(),
    beforeEdit: new EarlierEvaluations(),
  };
}
