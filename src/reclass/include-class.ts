import { pythonStr } from '../yaml/python';
import type { Entity, ListedClass } from './entity';
import { resolverLimits } from './limits';
import { type MergeMode, mergeSections } from './merge';
import { excerpt, type TreeProblem, type TreeSite } from './problem';
import { hasMarks, parseText, type Part, splitPath } from './references';
import { childAt, type Dead } from './render-template';
import type { Settings } from './settings';
import { constantPrefix, type Dict, type Tree } from './tree';
import { charge } from './work-budget';

export interface Merged {
  readonly classes: readonly string[];
  readonly applications: readonly string[];
  readonly parameters: Dict | undefined;
  readonly exports: Dict | undefined;
}

export const nothingMerged: Merged = {
  classes: [],
  applications: [],
  parameters: undefined,
  exports: undefined,
};

export function mergeEntities(
  under: Merged,
  over: Merged,
  mode: MergeMode,
  negations: readonly string[] = [],
): Merged {
  const kept =
    negations.length > 0
      ? under.applications.filter((name) => !negations.includes(name))
      : under.applications;
  return {
    classes: union(under.classes, over.classes),
    applications: union(kept, over.applications),
    parameters: mergeSections(under.parameters, over.parameters, mode),
    exports: mergeSections(under.exports, over.exports, mode),
  };
}

function union(first: readonly string[], second: readonly string[]): readonly string[] {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  charge((first.length + second.length) / 4);
  return [...new Set(first.concat(second))];
}

/** Passed to each call and not kept, since an inclusion outlives the inventory that it was made for. */
export type FindClass = (name: string) => Entity | undefined;

/** What became of one listed class. */
export interface Branch {
  readonly name: string;
  readonly status: 'merged' | 'repeated' | 'missing' | 'ignored' | 'cycle';
  readonly site: TreeSite;
  readonly children: readonly Branch[];
  /** Why reclass refuses this entry of the list. */
  readonly refusal?: Omit<TreeProblem, 'site'>;
}

/** Merges one listed class with all that it includes, depth first, as reclass does. */
export class Inclusion {
  /** Every class that was asked for, and what was found. */
  readonly consulted = new Map<string, Entity | undefined>();
  readonly mergeOrder: Entity[] = [];
  readonly problems: TreeProblem[] = [];
  usesNodeName = false;
  private readonly inProgress: string[] = [];

  /** `context` is where a class name's reference is looked up if the includer's other classes lack it. */
  constructor(
    private readonly settings: Settings,
    private readonly nodeName: string,
    readonly seen: Set<string>,
    private readonly context: Dict | undefined,
  ) {}

  include(
    under: Merged,
    { name: written, site }: ListedClass,
    findClass: FindClass,
  ): { merged: Merged; branch: Branch } {
    charge(4);
    const name = this.renderName(written, under.parameters) ?? this.renderName(written, this.context);
    const skip = (
      status: Branch['status'],
      kind?: TreeProblem['kind'],
      message = '',
    ): { merged: Merged; branch: Branch } => {
      const refusal = kind && { kind, message, subject: name ?? written };
      return { merged: under, branch: { name: name ?? written, status, site, children: [], refusal } };
    };
    if (name === undefined) {
      return skip(
        'missing',
        'missing-class',
        `The class name ${excerpt(written)} cannot be resolved: an earlier class must define what it refers to.`,
      );
    }
    if (this.seen.has(name)) return skip('repeated');
    if (this.inProgress.includes(name)) {
      const circle = [...this.inProgress.slice(this.inProgress.indexOf(name)), name];
      return skip('cycle', 'class-cycle', `Classes include each other in a circle: ${circle.join(' → ')}.`);
    }
    if (this.inProgress.length >= resolverLimits.classDepth) {
      return skip(
        'cycle',
        'limit',
        `Classes include each other more than ${resolverLimits.classDepth} deep, at ${name}.`,
      );
    }
    const entity = findClass(name);
    this.consulted.set(name, entity);
    if (!entity && this.settings.ignoredClasses.some((pattern) => pattern.test(name.slice(0, longestName))))
      return skip('ignored');
    if (!entity) return skip('missing', 'missing-class', `The class ${excerpt(name)} does not exist.`);

    this.inProgress.push(name);
    let included = nothingMerged;
    const children = entity.classes.map((listed) => {
      const { merged, branch } = this.include(included, listed, findClass);
      included = merged;
      if (branch.refusal) this.problems.push({ ...branch.refusal, site: listed.site });
      return branch;
    });
    this.inProgress.pop();
    this.seen.add(name);
    this.mergeOrder.push(entity);
    for (const problem of entity.problems) this.problems.push(problem);
    const whole = mergeEntities(
      included,
      { ...entity, classes: entity.classes.map((listed) => listed.name) },
      'remembered',
      entity.negations,
    );
    return {
      merged: mergeEntities(under, whole, 'remembered'),
      branch: { name, status: 'merged', site, children },
    };
  }

  private renderName(written: string, parameters: Dict | undefined): string | undefined {
    if (!hasMarks(written, this.settings)) return written;
    const { parts, error } = parseText(written, this.settings);
    return error === undefined ? this.join(parts, parameters) : undefined;
  }

  /** Nothing is resolved yet when classes are chosen, so a parameter that is a reference gives its text. */
  private join(parts: readonly Part[], parameters: Dict | undefined): string | undefined {
    const texts = parts.map((part) => {
      if (typeof part === 'string') return part;
      const name = part.kind === 'reference' ? this.join(part.parts, parameters) : undefined;
      if (name === undefined || !parameters) return undefined;
      const path = splitPath(name, this.settings.delimiter);
      let found: Tree = parameters;
      for (const [index, step] of path.entries()) {
        const child: Tree | Dead = found.prefix ? 'missing' : childAt(found, step, index === path.length - 1);
        if (typeof child === 'string') return undefined;
        found = child;
      }
      return this.textOf(found);
    });
    return texts.includes(undefined) ? undefined : texts.join('');
  }

  private textOf(tree: Tree): string {
    if (tree.kind === 'literal') return pythonStr(tree.value);
    if (tree.kind === 'layers') {
      const constant = tree.layers.find((layer) => layer.prefix & constantPrefix);
      return this.textOf(constant ?? tree.layers.reduce((_, layer) => layer));
    }
    if (tree.kind !== 'name') return pythonStr(tree.site.raw);
    this.usesNodeName = true;
    return pythonStr(tree.form(this.nodeName));
  }
}

/** Bounds the time that a pattern can take. No file system allows a longer name. */
const longestName = 255;
