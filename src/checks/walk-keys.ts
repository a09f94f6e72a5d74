import type { Rule, RuleProblem } from '../findings/rule';
import type { CheckedTarget } from '../findings/target';
import { differingKeys, patchedKeys } from '../reclass/patched-map';
import { childOf, type Key } from '../spec/key';
import { isUnresolved } from '../spec/sourced';
import { pythonStr } from '../yaml/python';
import { isList, isMapping, type Path, type Scalar, type Value } from '../yaml/value';

export type Report = readonly [Rule, RuleProblem];

const nothing: readonly Report[] = [];
/** One for each entry of a huge mapping would take more memory than the model. */
const mostChildren = 500;

/**
 * One key of the pillars. It remembers the last value that it saw, and nodes share the subtrees that do
 * not depend on them, so from one node to the next only what differs is checked.
 */
export class KeyWalker {
  private children?: Map<Scalar, KeyWalker>;
  private faulty?: Map<Scalar, readonly Report[]>;
  private last: Value | undefined;
  private reports = nothing;

  constructor(
    private readonly rules: readonly Rule[],
    private readonly target: CheckedTarget,
    private readonly path: Path,
    private readonly key: Key | undefined,
    private readonly parent?: Key,
  ) {}

  walk(value: Value): readonly Report[] {
    if (value === this.last) return this.reports;
    const reports: Report[] = [];
    const { path, key, parent, target } = this;
    if (parent && !(key && isUnresolved(value))) {
      const checked = { path, value, key, parent, target };
      for (const rule of this.rules) {
        const problem = rule.checkKey?.(checked);
        if (problem) reports.push([rule, problem]);
      }
    }
    if (key && !key.hasOwnRules) this.walkChildren(key, value);
    for (const below of this.faulty?.values() ?? []) for (const report of below) reports.push(report);
    this.last = value;
    return (this.reports = reports.length > 0 ? reports : nothing);
  }

  private walkChildren(key: Key, value: Value): void {
    const visit = (item: Value | undefined, name: Scalar): void => {
      const reports = item === undefined ? nothing : this.child(key, name).walk(item);
      if (reports.length > 0) (this.faulty ??= new Map()).set(name, reports);
      else this.faulty?.delete(name);
    };
    const isKnownMapping = key.type === 'mapping' && isMapping(value) && (key.children ?? key.each);
    if (isKnownMapping && isMapping(this.last)) {
      const changed = patchedKeys(this.last, value) ?? differingKeys(this.last, value, Object.is);
      return changed.forEach((name) => visit(value.get(name), name));
    }
    this.faulty?.clear();
    if (isKnownMapping) value.forEach(visit);
    else if (key.type === 'list' && isList(value) && key.each) value.forEach(visit);
  }

  private child(parent: Key, name: Scalar): KeyWalker {
    let child = (this.children ??= new Map()).get(name) as KeyWalker | undefined;
    if (!child) {
      const step = parent.type === 'list' ? Number(name) : pythonStr(name);
      child = new KeyWalker(this.rules, this.target, [...this.path, step], childOf(parent, step), parent);
      if (this.children.size < mostChildren) this.children.set(name, child);
    }
    return child;
  }
}
