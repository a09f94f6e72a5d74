import { blame } from '../findings/blame';
import type { CheckedNode } from '../findings/checked-node';
import { changeValue, removeKey } from '../findings/edit-entry';
import type { RuleProblem } from '../findings/rule';
import { keyName, shown } from '../findings/wording';
import type { NodeSpec } from '../spec/node-spec';
import type { Program } from '../spec/programs';

/** A value of a flag that a program takes, and that has a bad effect. */
export type FlagRow = readonly [
  program: Program,
  flag: string,
  value: RegExp,
  effect: string,
  options?: {
    readonly when?: (spec: NodeSpec) => boolean;
    /** The value that the fix gives it. Without one, the fix removes the key. */
    readonly cure?: string | number | boolean;
    /** A target that has the rule of this id says it there. */
    readonly toldBy?: string;
  },
];

export const isTrue = /^(t|true|1)$/i;
export const isFalse = /^(f|false|0)$/i;

export function* rowProblems(rows: readonly FlagRow[], node: CheckedNode): Generator<RuleProblem> {
  for (const [program, name, pattern, effect, { when, cure, toldBy } = {}] of rows) {
    const flag = node.spec.flags.get(program)?.get(name);
    if (!flag || !pattern.test(flag.value) || when?.(node.spec) === false) continue;
    if (node.target.checks.rules.some(({ id }) => id === toldBy)) continue;
    const { path, isDefault } = flag;
    const value = node.value(path) ?? null;
    if (isDefault) {
      // The layer that a stand-in replaces may set it.
      if (node.kind.isApproximate) continue;
      yield {
        message: `${keyName(path)} is not set, which means ${flag.value}, so ${effect}.`,
        ...blame(flag),
        cause: name,
      };
    } else {
      yield {
        message: `${keyName(path)} is ${shown(value === '' ? null : value)}, so ${effect}.`,
        path,
        isAboutKey: cure === undefined,
        fix: cure === undefined ? removeKey(String(path.at(-1))) : changeValue(value, cure),
      };
    }
  }
}
