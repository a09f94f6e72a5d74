import type { Rule } from '../findings/rule';
import { type CheckedTarget, rulesOfFiles, type TopicRule } from '../findings/target';
import { targets } from '../targets/all-targets';

const commonRules = rulesOfFiles(
  import.meta.glob<Rule>('./rules/*/*.ts', { eager: true, import: 'default' }),
);

/** The common rules and those of these targets, by topic and id. */
export function rulesFor(...some: readonly CheckedTarget[]): TopicRule[] {
  const all = new Set([...commonRules, ...some.flatMap(({ checks }) => checks.rules)]);
  return [...all].sort((a, b) => (`${a.topic}/${a.id}` < `${b.topic}/${b.id}` ? -1 : 1));
}

export const rules = rulesFor(...targets);

export function ruleExplanations(): Record<string, string> {
  return Object.fromEntries(rules.map((rule) => [rule.id, rule.explanation]));
}
