import type { Rule } from '../findings/rule';

const byFile = import.meta.glob<Rule>('./rules/*/*.ts', { eager: true, import: 'default' });

/** Each rule with its topic, which is the name of its folder. */
export const rules = Object.entries(byFile).map(([file, rule]) => ({ ...rule, topic: file.split('/')[2] }));

export function ruleExplanations(): Record<string, string> {
  return Object.fromEntries(rules.map((rule) => [rule.id, rule.explanation]));
}
