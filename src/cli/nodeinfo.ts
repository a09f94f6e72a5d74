import { parseArgs } from 'node:util';
import { nearest } from '../findings/nearest';
import { toJson } from '../yaml/json';
import { ModelError, UsageError } from './command';
import { clusterOption, loadInventory } from './load-model';
import { nodeValue, resolveNodes } from './resolve-nodes';

export async function nodeinfo(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: clusterOption });
  const [model, name, extra] = positionals;
  if (!model || !name || extra !== undefined) throw new UsageError('nodeinfo takes a model and a node.');
  const { inventory, names } = await loadInventory(model, values.cluster);
  if (inventory.nodeFile(name) === undefined && inventory.faults.length === 0) {
    const meant = names.find((each) => each.startsWith(`${name}.`)) ?? nearest(name, names)?.name;
    throw new ModelError(
      `The node ${name} has no file under ${inventory.settings.nodesFolder}/.${meant ? ` Did you mean ${meant}?` : ''}`,
    );
  }
  if (values.cluster !== undefined && !names.includes(name))
    throw new ModelError(`The node ${name} is not of the cluster ${values.cluster}.`);
  for (const node of resolveNodes(inventory, [name])) {
    process.stdout.write(`${toJson(nodeValue(node), 2)}\n`);
  }
  return 0;
}
