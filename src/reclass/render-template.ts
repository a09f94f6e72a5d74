import { pythonStr } from '../yaml/python';
import { excerpt, nameOf, problemAt, type TreeProblem, type TreeSite } from './problem';
import { type Part, type Reference, splitPath } from './references';
import type { Settings } from './settings';
import { failed, isCollection, literal, type Shape, type Sized, type Template, type Tree } from './tree';

/** Why a path leads nowhere. reclass crashes on a bad index, so no later class can overwrite that. */
export type Dead = 'missing' | 'bad-index' | 'unresolved';

export interface TemplateHost {
  readonly settings: Settings;
  lookUp(path: readonly string[]): Shape | Dead;
  valueOf(tree: Tree): Sized;
  report(problem: TreeProblem): void;
  spend(steps: number, tree: Tree): boolean;
}

/** One step of a reference's path. reclass takes an index anywhere but in the last step. */
export function childAt(parent: Tree, step: string, isLast: boolean): Tree | Dead {
  if (parent.kind === 'dict') return parent.entries.get(step) ?? 'missing';
  if (parent.kind !== 'list' || isLast) return parent.kind === 'failed' ? 'unresolved' : 'missing';
  const index = /^\s*[-+]?\d+\s*$/.test(step) ? Number(step) : undefined;
  return (index === undefined ? undefined : parent.items.at(index)) ?? 'bad-index';
}

/** The one reference that is a template's whole text, and so keeps its value's type. */
export function wholeReference({ parts }: Template): Reference | undefined {
  const [first] = parts;
  return parts.length === 1 && typeof first !== 'string' && first?.kind === 'reference' ? first : undefined;
}

export function renderTemplate(template: Template, host: TemplateHost): Shape {
  const rendering = new Rendering(template, host);
  const whole = wholeReference(template);
  const shape = whole
    ? rendering.follow(whole, false)
    : literal(rendering.join(template.parts, false), template.site);
  if (!rendering.hasFailed || isCollection(shape)) return shape;
  return failed(pythonStr(shape.value), template.site, rendering.missing);
}

/** The path that a reference names for this node; undefined where a reference in it fails. */
export function pathOfReference(
  reference: Reference,
  template: Template,
  host: TemplateHost,
): readonly string[] | undefined {
  return new Rendering(template, host).pathOf(reference);
}

export function missingReference(
  site: TreeSite,
  name: string,
  { reference: [open, close] }: Settings,
  why = 'is not defined',
): TreeProblem {
  const message = `${nameOf(site)} refers to ${open}${excerpt(name)}${close}, which ${why}.`;
  return problemAt(site, 'missing-reference', message, name);
}

class Rendering {
  readonly missing: TreeProblem[] = [];
  private failures = 0;

  constructor(
    private readonly template: Template,
    private readonly host: TemplateHost,
  ) {}

  get hasFailed(): boolean {
    return this.failures > 0;
  }

  join(parts: readonly Part[], isNested: boolean): string {
    let text = '';
    for (const part of parts) {
      if (typeof part === 'string') text += part;
      else if (part.kind === 'reference') {
        const { value, size } = this.host.valueOf(this.follow(part, isNested));
        text += this.host.spend(size / 32, this.template) ? pythonStr(value) : this.giveUp(part).value;
      }
    }
    return text;
  }

  pathOf(reference: Reference): readonly string[] | undefined {
    if (reference.path) return reference.path;
    const { failures } = this;
    const name = this.join(reference.parts, true);
    return this.failures === failures ? splitPath(name, this.host.settings.delimiter) : undefined;
  }

  follow(reference: Reference, isNested: boolean): Shape {
    const path = this.pathOf(reference);
    const found = path ? this.host.lookUp(path) : 'unresolved';
    if (typeof found !== 'string') {
      if (found.kind === 'failed') this.failures++;
      return found;
    }
    if (path && found !== 'unresolved') {
      const { settings } = this.host;
      const why = found === 'bad-index' ? 'names an item that the list does not have' : undefined;
      const problem = missingReference(this.template.site, path.join(settings.delimiter), settings, why);
      if (isNested || found === 'bad-index') this.host.report(problem);
      else this.missing.push(problem);
    }
    return this.giveUp(reference);
  }

  private giveUp({ start, end }: Reference): Shape & { value: string } {
    this.failures++;
    return failed(this.template.text.slice(start, end), this.template.site);
  }
}
