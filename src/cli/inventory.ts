import { once } from 'node:events';
import { parseArgs } from 'node:util';
import type { ResolvedNode } from '../reclass/resolved-node';
import { sharingJsonWriter, toJson } from '../yaml/json';
import { UsageError } from './command';
import { loadInventory, nodeValue, resolveNodes } from './resolve-nodes';

/** Prints one node on each line, so that the whole text is never in memory. */
export async function inventory(args: string[]): Promise<number> {
  const [model, extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!model || extra !== undefined) throw new UsageError('inventory takes a model and nothing else.');
  const loaded = await loadInventory(model);
  const nodes = resolveNodes(loaded, loaded.nodeNames);

  const jsonOf = sharingJsonWriter();
  await print('{"nodes":{');
  for (const [index, node] of nodes.entries()) {
    await print(`${index > 0 ? ',' : ''}\n${JSON.stringify(node.name)}:${jsonOf(nodeValue(node))}`);
  }
  await print(
    `\n},\n"classes":${nodesBy('classes', nodes)},\n"applications":${nodesBy('applications', nodes)}}\n`,
  );
  return 0;
}

function nodesBy(field: 'classes' | 'applications', nodes: readonly ResolvedNode[]): string {
  const index = new Map<string, string[]>();
  for (const node of nodes) {
    for (const name of node[field]) {
      const names = index.get(name);
      if (names) names.push(node.name);
      else index.set(name, [node.name]);
    }
  }
  return toJson(index);
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
