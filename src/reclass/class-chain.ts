import { pythonRepr } from '../yaml/python';
import type { Value } from '../yaml/value';
import { buildTree } from './build-tree';
import { type Entity, type ListedClass, validClasses } from './entity';
import type { Evaluation } from './evaluation';
import { partsUnder } from './file-index';
import {
  type Branch,
  type FindClass,
  Inclusion,
  type Merged,
  mergeEntities,
  nothingMerged,
} from './include-class';
import { mergeSections } from './merge';
import { childSite, noFile, sectionSite, type TreeProblem } from './problem';
import type { ResolvedNode } from './resolved-node';
import type { Settings } from './settings';
import { dict, type Dict, type NodeName, noPrefix, type Tree } from './tree';
import { charge } from './work-budget';

/**
 * The state after one more entry of a node's class list. Nodes whose lists begin alike share their steps,
 * and so do inventories, as long as the files that a step consulted are the same.
 */
export class Step {
  readonly next = new Map<string, Step>();
  readonly resolved = new WeakMap<Entity, ResolvedNode>();
  /** Its parameters resolved without a node. */
  evaluation: Evaluation | undefined;
  /** The class list as reclass reports it for a node whose own list ends here. */
  reportedClasses: readonly string[] | undefined;
  /** How many nodes were resolved from it. */
  served = 0;
  /** The entries that led here, which name the same step in another inventory. */
  readonly classList: string;
  readonly seen: ReadonlySet<string>;
  readonly mergeOrder: readonly string[];
  readonly problems: readonly TreeProblem[];
  /** The characters of all files merged so far. */
  readonly weight: number;

  constructor(
    readonly parent: Step | undefined = undefined,
    readonly merged: Merged = nothingMerged,
    readonly inclusion: Inclusion | undefined = undefined,
    readonly branch: Branch | undefined = undefined,
    problems: readonly TreeProblem[] = inclusion?.problems ?? [],
  ) {
    const files = inclusion?.mergeOrder.map(({ file }) => file) ?? [];
    this.classList = `${parent?.classList ?? ''} ${branch?.name ?? ''}`;
    this.seen = inclusion?.seen ?? parent?.seen ?? new Set();
    this.mergeOrder = [...(parent?.mergeOrder ?? []), ...files.map(({ path }) => path)];
    this.problems = [...(parent?.problems ?? []), ...problems];
    this.weight = files.reduce((sum, { text }) => sum + text.length, parent?.weight ?? 0);
  }
}

/** A node's classes, merged, before its own file. */
export interface Chain {
  readonly name: string;
  readonly entity: Entity;
  readonly environment: Value;
  readonly last: Step;
  /** The classes from `class_mappings`, and then the node's own. */
  readonly branches: readonly Branch[];
  readonly problems: readonly TreeProblem[];
}

export class Chains {
  private readonly checked = new Set<Step>();

  constructor(
    private readonly root: Step,
    private readonly findClass: FindClass,
    private readonly settings: Settings,
  ) {}

  of(name: string, entity: Entity): Chain {
    const problems = [...entity.problems];
    const branches: Branch[] = [];
    let last = this.root;
    const include = (listed: ListedClass, isMapped: boolean): void => {
      last = this.include(last, listed, isMapped, name);
      if (last.branch) branches.push({ ...last.branch, site: listed.site });
      if (last.branch?.refusal) problems.push({ ...last.branch.refusal, site: listed.site });
    };

    const mapped = validClasses(this.mappedClasses(name, entity), problems);
    for (const listed of mapped) include(listed, true);
    const environment = entity.environment ?? this.settings.defaultEnvironment;
    last = this.addAutomatic(last, mapped, entity, environment);
    for (const listed of entity.classes) include(listed, false);
    charge((last.mergeOrder.length + last.problems.length) / 8 + branches.length * 2);
    return { name, entity, environment, last, branches, problems: problems.concat(last.problems) };
  }

  private mappedClasses(name: string, { file }: Entity): ListedClass[] {
    const { classMappings, classMappingsMatchPath, nodesFolder } = this.settings;
    const matched = (classMappingsMatchPath && partsUnder(nodesFolder, file.path)?.join('/')) || name;
    return classMappings.flatMap(({ site, classesFor }) =>
      classesFor(matched).map((found) => ({ name: found, site })),
    );
  }

  private include(from: Step, listed: ListedClass, isMapped: boolean, nodeName: string): Step {
    const key = `${isMapped ? 'mapped' : 'class'} ${listed.name}`;
    const known = from.next.get(key);
    if (known && this.stillHolds(known)) return known;
    charge(40 + from.seen.size + from.problems.length / 4);
    const context = isMapped ? undefined : from.merged.parameters;
    const inclusion = new Inclusion(this.settings, nodeName, new Set(from.seen), context);
    const { merged, branch } = inclusion.include(from.merged, listed, this.findClass);
    const step = new Step(from, merged, inclusion, branch);
    if (!inclusion.usesNodeName) from.next.set(key, step);
    return step;
  }

  private stillHolds(step: Step): boolean {
    if (this.checked.has(step)) return true;
    for (const [name, entity] of step.inclusion?.consulted ?? [])
      if (this.findClass(name) !== entity) return false;
    this.checked.add(step);
    return true;
  }

  /** `_reclass_`, and the node's `scalar_parameters`, which class names may use. */
  private addAutomatic(from: Step, mapped: readonly ListedClass[], entity: Entity, environment: Value): Step {
    const { automaticParameters, scalarParameters } = this.settings;
    const scalars =
      scalarParameters === undefined ? undefined : entity.parameters?.entries.get(scalarParameters);
    const key = `environment ${typeof environment === 'string' ? environment : `\n${pythonRepr(environment)}`}`;
    const known = scalars ? undefined : from.next.get(key);
    if (known) return known;

    const problems: TreeProblem[] = [];
    let parameters = automaticParameters ? this.automaticParameters(environment, problems) : undefined;
    if (scalarParameters !== undefined) {
      const site = sectionSite(noFile, 'parameters');
      const own = scalars ?? dict(new Map(), childSite(site, scalarParameters, new Map()));
      parameters = mergeSections(parameters, dict(new Map([[scalarParameters, own]]), site), 'once');
    }
    const added = { ...nothingMerged, classes: mapped.map(({ name }) => name), parameters };
    const step = new Step(from, mergeEntities(from.merged, added, 'once'), undefined, undefined, problems);
    if (!scalars) from.next.set(key, step);
    return step;
  }

  private automaticParameters(environment: Value, problems: TreeProblem[]): Dict {
    const root = sectionSite(noFile, 'parameters');
    const reclass = childSite(root, '_reclass_', null);
    const name = childSite(reclass, 'name', null);
    const forms = Object.entries(nameForms(this.settings)).map(([key, form]): [string, Tree] => {
      return [key, { kind: 'name', site: childSite(name, key, null), prefix: noPrefix, form }];
    });
    const entries = new Map([
      ['name', dict(new Map(forms), name)],
      ['environment', buildTree(childSite(reclass, 'environment', environment), this.settings, problems)],
    ]);
    return dict(new Map([['_reclass_', dict(entries, reclass)]]), root);
  }
}

/** What `_reclass_:name` holds. Kapitan's reclass has more there, and takes the last part for the short name. */
function nameForms({ isKapitan, composeNodeName }: Settings): Record<string, NodeName['form']> {
  const full = (name: string): string => name;
  if (!isKapitan) return { full, short: (name) => name.split('.')[0] ?? name };
  const parts = (name: string): string[] => (composeNodeName ? name.split('.') : [name]);
  return { full, parts, path: (name) => parts(name).join('/'), short: (name) => parts(name).at(-1) ?? name };
}
