import type { CheckedNode } from '../../../findings/checked-node';
import type { RuleProblem } from '../../../findings/rule';
import { keyAt } from '../../../spec/describe-key';
import type { FlagRefusal } from '../../programs/flag-refusals';
import { refusalProblem } from '../../programs/refusal';
import { renderTarget } from '../render/detect';
import { breaksShell } from './types/unsafe-value';

/** Whether the rules of its key's type, or that of unsafe values, say all that there is to say. */
function isJudgedByKey(node: CheckedNode, { flag, path, isAboutKey }: FlagRefusal): boolean {
  if (isAboutKey) return breaksShell.test(flag.name);
  const key = path.includes('daemon_opts') ? undefined : keyAt(node.target.keys, path);
  const hasRule = key && (key.format !== undefined || !['text', 'boolean', 'any'].includes(key.type));
  return (hasRule === true && node.value(path) !== null) || breaksShell.test(flag.value ?? '');
}

/** The findings of a program's refused flags. `effect` is a sentence. */
export function flagProblems(
  node: CheckedNode,
  refusals: readonly FlagRefusal[],
  effect: string,
): RuleProblem[] {
  const { isVersionAssumed } = renderTarget(node.pillar);
  return refusals
    .filter((refusal) => !isJudgedByKey(node, refusal))
    .map((refusal) =>
      isVersionAssumed && refusal.isAboutKey && !refusal.meantName
        ? { ...refusal, severity: 'warning' as const, message: `${refusal.message} That version is assumed.` }
        : refusal,
    )
    .map((refusal) => refusalProblem(refusal, node.pillar, effect));
}
