import type { RuleProblem } from '../../../findings/rule';
import { keyName, listed } from '../../../findings/wording';
import { groupBy } from '../../../spec/group-by';
import { isUnresolved } from '../../../spec/sourced';
import { pythonStr } from '../../../yaml/python';
import { Float, isList, isMapping, type Path, type Value } from '../../../yaml/value';
import { renderTarget } from '../render/detect';
import { readRoles } from '../render/kubernetes/roles';
import { hostNeeds } from './host-needs';
import { kubernetesNeeds } from './kubernetes-needs';
import type { KeyList, Need, Shapes } from './need';

interface Found {
  readonly value: Value;
  readonly path: Path;
}

interface Step {
  readonly name: string;
  /** How many question marks it has. */
  readonly leeway: number;
}

const shapes: Record<keyof Shapes, [noun: string, fits: (value: Value) => boolean]> = {
  present: ['', () => true],
  values: ['a single value', (value) => !isList(value) && !isMapping(value)],
  texts: ['a text', (value) => typeof value === 'string'],
  numbers: ['a number', (value) => ['number', 'bigint'].includes(typeof value) || value instanceof Float],
  mappings: ['a mapping', isMapping],
  // A loop takes a text letter by letter and a mapping key by key, which other rules report.
  lists: ['a list', (value) => isList(value) || isMapping(value) || typeof value === 'string'],
};
const shapeNames = Object.keys(shapes) as (keyof Shapes)[];

function kindOf(value: Value): string {
  if (value === null) return 'empty';
  if (isList(value)) return 'a list';
  const shape = (['mappings', 'texts', 'numbers'] as const).find((name) => shapes[name][1](value));
  return shape ? shapes[shape][0] : pythonStr(value).toLowerCase();
}

const parsed = new Map<KeyList, Step[][]>();

function pathsOf(keys: KeyList): Step[][] {
  const paths =
    parsed.get(keys) ??
    keys.split(' ').flatMap((key) => {
      const steps = key.replace(/^\//, '/:').split(':');
      return (steps.pop() ?? '').split(',').map((last) =>
        [...steps, last].map((step) => {
          const name = step.replace(/\?+$/, '');
          return { name, leeway: step.length - name.length };
        }),
      );
    });
  parsed.set(keys, paths);
  return paths;
}

/** Reads one pillar by the rows, and goes on where Salt would stop. */
class NeedReader {
  /** Each with what it is needed for, by its name. */
  readonly absent = new Map<string, { path: Path; purpose: string }>();
  readonly unfit = new Map<string, RuleProblem>();
  private readonly top: Found;
  private readonly minor: number;
  private readonly isLatest: boolean;

  constructor(pillar: Value) {
    const { formula, version } = renderTarget(pillar);
    this.minor = version.minor;
    this.isLatest = formula === '2018.11';
    this.top = { value: pillar, path: [] };
    if (!isMapping(pillar) || !isMapping(pillar.get('kubernetes'))) return;
    const roles = Object.entries(readRoles(pillar, formula)).flatMap(([name, { value }]) =>
      value === undefined ? [] : [[name, value] as const],
    );
    const kubernetes = new Map([...(pillar.get('kubernetes') as typeof pillar), ...roles]);
    this.top = { value: new Map(pillar).set('kubernetes', kubernetes), path: [] };
  }

  read(row: Need, from = this.top, outer = ''): void {
    const [first, last] = row.minors ?? [0, Infinity];
    if (this.minor < first || this.minor > last || (row.isOfLatest && !this.isLatest)) return;
    const purpose = row.for ?? outer;
    for (const here of row.at ? this.find(from, row.at, purpose) : [from]) {
      if (row.when?.some(({ key, holds }) => !holds(this.find(here, key, purpose)[0]?.value, here.path)))
        continue;
      for (const shape of shapeNames) {
        const keys = row[shape];
        if (keys) for (const found of this.find(here, keys, purpose)) this.expect(found, shape, purpose);
      }
      if (row.fault) {
        const path = [...here.path, row.fault[0]];
        const message = `${keyName(path)} ${row.fault[1]}, so Salt cannot set up ${purpose}.`;
        this.unfit.set(keyName(path), { message, path });
      }
      for (const inner of row.also ?? []) this.read(inner, here, purpose);
    }
  }

  private find(from: Found, keys: KeyList, purpose: string): Found[] {
    const found: Found[] = [];
    for (const steps of pathsOf(keys)) {
      let holders = [from];
      for (const step of steps) {
        const next: Found[] = [];
        for (const holder of holders) for (const child of this.below(holder, step, purpose)) next.push(child);
        holders = next;
      }
      for (const holder of holders) found.push(holder);
    }
    return found;
  }

  private below(holder: Found, { name, leeway }: Step, purpose: string): Found[] {
    const { value, path } = holder;
    if (name === '.' || name === '/') return [name === '.' ? holder : this.top];
    if (name === '[]') {
      if (isList(value)) return value.map((item, index) => ({ value: item, path: [...path, index] }));
      this.refuse(holder, 'a list', purpose);
      return [];
    }
    if (!isMapping(value)) {
      if (leeway < 2) this.refuse(holder, 'a mapping', purpose);
      return [];
    }
    if (name === '*')
      return [...value].map(([key, item]) => ({ value: item, path: [...path, pythonStr(key)] }));
    const child = { value: value.get(name), path: [...path, name] };
    if (child.value !== undefined) return [child as Found];
    if (leeway === 0 && !this.absent.has(keyName(child.path)))
      this.absent.set(keyName(child.path), { path: child.path, purpose });
    return [];
  }

  private expect(found: Found, shape: keyof Shapes, purpose: string): void {
    const [noun, fits] = shapes[shape];
    if (!fits(found.value)) this.refuse(found, noun, purpose);
  }

  private refuse({ value, path }: Found, noun: string, purpose: string): void {
    const name = keyName(path);
    if (isUnresolved(value) || this.unfit.has(name)) return;
    const message = `${name} is ${kindOf(value)}, and Salt needs ${noun} there to set up ${purpose}.`;
    this.unfit.set(name, { message, path });
  }
}

/** Where the formulas' templates would stop on a pillar, for want of a key or for its type. */
export function unmetNeeds(pillar: Value, applications: readonly string[]): RuleProblem[] {
  const reading = new NeedReader(pillar);
  for (const [formula, row] of Object.entries({ kubernetes: kubernetesNeeds, ...hostNeeds })) {
    // A model without applications leaves the choice of states to a top file.
    if (applications.length > 0 && !applications.includes(formula)) continue;
    reading.read({ at: `${formula}?`, when: [{ key: '.', holds: (value) => value !== null }], also: [row] });
  }
  const siblings = groupBy(
    reading.absent.values(),
    ({ path, purpose }) => `${keyName(path.slice(0, -1))} ${purpose}`,
  );
  const absent = [...siblings.values()].flatMap((keys) => {
    const names = keys.map(({ path }) => String(path.at(-1)));
    return keys.map(({ path, purpose }) => {
      const holder = keyName(path.slice(0, -1));
      const lack =
        keys.length > 1 ? `${holder} lacks ${listed(names, 'and', 12)}` : `${keyName(path)} is not set`;
      return { message: `${lack}, so Salt cannot set up ${purpose}.`, path, cause: names.join() };
    });
  });
  return [...reading.unfit.values(), ...absent];
}
