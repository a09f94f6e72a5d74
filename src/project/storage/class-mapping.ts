import { entriesOf, textOf, textsOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { dig, isList, type Value } from '../../yaml/value';

/** What a machine reports as it registers: `node_hostname`, `node_control_ip` and the like. */
export type NodeData = ReadonlyMap<string, string>;

export interface Classification {
  /** The names of the rules that match. */
  readonly rules: readonly string[];
  /** Without a class, the Salt master writes no node. */
  readonly classes: readonly string[];
  readonly params: ReadonlyMap<string, Value>;
}

export const classMappingPath = ['reclass', 'storage', 'class_mapping'] as const;

function fill(template: string, data: NodeData): string {
  return template.replace(/<<(\w+)>>/g, (whole, name: string) => data.get(name) ?? whole);
}

export function expressionsOf(rule: Value | undefined): string[] {
  const expression = dig(rule, 'expression');
  return isList(expression) ? textsOf(expression) : [textOf(expression) ?? ''];
}

/** The formula ignores an expression that it does not know, and so takes it as met. */
function holds(expression: string, data: NodeData): boolean {
  const [left = '', condition, right = ''] = fill(expression, data).split('__');
  if (condition === 'startswith') return left.startsWith(right);
  return condition !== 'equals' || left === right;
}

function paramsOf(fragment: Value | undefined, data: NodeData): [string, Value][] {
  return entriesOf(fragment).flatMap(([name, param]): [string, Value][] => {
    const value = dig(param, 'value') ?? null;
    const template = textOf(dig(param, 'value_template'));
    if (isTruthy(value)) return [[name, value]];
    return template ? [[name, fill(template, data)]] : [];
  });
}

export function classesOf(rule: Value | undefined, data: NodeData): string[] {
  return [
    ...textsOf(dig(rule, 'node_class', 'value_template')).map((template) => fill(template, data)),
    ...textsOf(dig(rule, 'node_class', 'value')),
  ];
}

/** What the Salt master with this pillar makes of a machine that registers. */
export function classify(masterPillar: Value, data: NodeData): Classification {
  const matches = entriesOf(dig(masterPillar, ...classMappingPath)).filter(([, rule]) =>
    expressionsOf(rule).every((expression) => holds(expression, data)),
  );
  return {
    rules: matches.map(([name]) => name),
    classes: matches.flatMap(([, rule]) => classesOf(rule, data)),
    params: new Map(matches.flatMap(([, rule]) => paramsOf(dig(rule, 'node_param'), data))),
  };
}
