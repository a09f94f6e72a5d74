import type { Inventory } from '../reclass/inventory';
import type { Fault, ResolvedNode } from '../reclass/resolved-node';
import type { Mapping, Value } from '../yaml/value';
import { ModelError } from './command';

/** Refuses with every fault of the nodes, each cause once. */
export function resolveNodes(inventory: Inventory, names: readonly string[]): ResolvedNode[] {
  const nodes = names.map((name) => inventory.resolve(name));
  const affected = new Map(inventory.faults.map((fault): [string, string[]] => [lineOf(fault), []]));
  for (const { name, faults } of nodes) {
    for (const line of faults.map(lineOf)) {
      const others = affected.get(line);
      if (others) others.push(name);
      else affected.set(line, [name]);
    }
  }
  if (affected.size === 0) return nodes;
  const lines = Array.from(affected, ([line, [first, ...others]]) => {
    if (first === undefined || names.length === 1) return line;
    return `${line} (${first}${others.length > 0 ? ` and ${others.length} more` : ''})`;
  });
  throw new ModelError(
    `reclass would refuse ${names.length === 1 ? names[0] : 'this model'}:\n${lines.join('\n')}`,
  );
}

/** A node with the keys that reclass prints. */
export function nodeValue({
  classes,
  applications,
  environment,
  exports,
  parameters,
}: ResolvedNode): Mapping {
  return new Map<string, Value>(Object.entries({ classes, applications, environment, exports, parameters }));
}

function lineOf({ file, line, message }: Fault): string {
  return `${file}:${line}: ${message}`;
}
