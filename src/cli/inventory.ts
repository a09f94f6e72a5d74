import { once } from 'node:events';
import { parseArgs } from 'node:util';
import type { ResolvedNode } from '../reclass/resolved-node';
import { ModelError, UsageError } from './command';
import { clusterOption, loadInventory } from './load-model';
import { nodeValue, resolveNodes } from './resolve-nodes';
import { sharingJsonWriter } from './sharing-json';

/** A real cluster of 10,000 nodes prints about 250 MB. */
const mostCharacters = 1e9;

/** Prints one node on each line, so that the whole text is never in memory. */
export async function inventory(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: clusterOption });
  const [model, extra] = positionals;
  if (!model || extra !== undefined) throw new UsageError('inventory takes a model and nothing else.');
  const loaded = await loadInventory(model, values.cluster);
  const nodes = resolveNodes(loaded.inventory, loaded.names);
  const sizeOf = ({ size, classes, applications }: ResolvedNode): number =>
    size + (classes.length + applications.length) * 100;
  if (nodes.reduce((sum, node) => sum + sizeOf(node), 0) > mostCharacters) {
    throw new ModelError(
      `The nodes come to more than ${mostCharacters / 1e9} GB of JSON, which is the limit. nodeinfo prints one at a time.`,
    );
  }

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
  let run: string[] = [];
  for (const [at, node] of nodes.entries()) {
    run.push(JSON.stringify(node.name));
    // Neighbours mostly have the very same list, and are entered together.
    if (nodes[at + 1]?.[field] === node[field]) continue;
    const names = run.join(',');
    for (const name of node[field]) if (!index.get(name)?.push(names)) index.set(name, [names]);
    run = [];
  }
  return `{${Array.from(index, ([name, names]) => `${JSON.stringify(name)}:[${names.join(',')}]`).join(',')}}`;
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
