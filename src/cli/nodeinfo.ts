import { parseArgs } from 'node:util';
import { nearest } from '../findings/nearest';
import { toJson } from '../yaml/json';
import { ModelError, UsageError } from './command';
import { loadInventory } from './load-model';
import { nodeValue, resolveNodes } from './resolve-nodes';

export async function nodeinfo(args: string[]): Promise<number> {
  const [model, name, extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!model || !name || extra !== undefined) throw new UsageError('nodeinfo takes a model and a node.');
  const inventory = await loadInventory(model);
  if (inventory.nodeFile(name) === undefined && inventory.faults.length === 0) {
    const { nodeNames, settings } = inventory;
    const meant = nodeNames.find((each) => each.startsWith(`${name}.`)) ?? nearest(name, nodeNames)?.name;
    throw new ModelError(
      `The node ${name} has no file under ${settings.nodesFolder}/.${meant ? ` Did you mean ${meant}?` : ''}`,
    );
  }
  for (const node of resolveNodes(inventory, [name])) {
    process.stdout.write(`${toJson(nodeValue(node), 2)}\n`);
  }
  return 0;
}
