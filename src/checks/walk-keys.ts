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
    const { key, last } = this;
    if (value === last || (!key && last !== undefined)) return this.reports;
    const staysSound = this.reports === nothing && isMapping(last) && isMapping(value) && !isUnresolved(last);
    const own = staysSound ? nothing : this.judge(value);
    if (key && !key.hasOwnRules) this.walkChildren(key, value);
    this.last = value;
    return (this.reports = this.faulty?.size ? own.concat([...this.faulty.values()].flat()) : own);
  }

  private judge(value: Value): readonly Report[] {
    const { path, key, parent, target } = this;
    let reports = nothing;
    if (!parent || (key && isUnresolved(value))) return reports;
    const checked = { path, value, key, parent, target };
    for (const rule of this.rules) {
      const problem = rule.checkKey?.(checked);
      if (problem) reports = [...reports, [rule, problem]];
    }
    return reports;
  }

  private walkChildren(key: Key, value: Value): void {
    const isKnownMapping = key.type === 'mapping' && isMapping(value) && (key.children ?? key.each);
    if (isKnownMapping && isMapping(this.last)) {
      for (const name of patchedKeys(this.last, value) ?? differingKeys(this.last, value, Object.is))
        this.visit(key, name, value.get(name));
      return;
    }
    this.faulty?.clear();
    if (isKnownMapping || (key.type === 'list' && isList(value) && key.each))
      for (const [name, item] of value.entries()) this.visit(key, name, item);
  }

  private visit(parent: Key, name: Scalar, item: Value | undefined): void {
    const reports = item === undefined ? nothing : this.child(parent, name).walk(item);
    if (reports.length > 0) (this.faulty ??= new Map()).set(name, reports);
    else this.faulty?.delete(name);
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
