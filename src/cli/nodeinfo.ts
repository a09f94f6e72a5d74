import { parseArgs } from 'node:util';
import { toJson } from '../yaml/json';
import { UsageError } from './command';
import { loadInventory, nodeValue, resolveNodes } from './resolve-nodes';

export function nodeinfo(args: string[]): number {
  const [model, name, extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!model || !name || extra !== undefined) throw new UsageError('nodeinfo takes a model and a node.');
  for (const node of resolveNodes(loadInventory(model), [name])) {
    process.stdout.write(`${toJson(nodeValue(node), 2)}\n`);
  }
  return 0;
}
