import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

const source = join(import.meta.dirname, '../../src');
const isTest = (file) => /\.test\.ts$|test-support/.test(file);

/** The two sibling folders that an import leads from and to. Undefined where either end is a file. */
export function crossing(file, specifier) {
  const [from, to] = [file, join(dirname(file), specifier)].map((path) => relative(source, path).split(sep));
  const depth = from.findIndex((step, index) => step !== to[index]) + 1;
  if (depth === 0 || depth >= from.length || depth >= to.length) return undefined;
  return [from, to].map((steps) => steps.slice(0, depth).join('/'));
}

/** The siblings that each folder of the source imports from. */
export function folderGraph() {
  const graph = new Map();
  for (const name of readdirSync(source, { recursive: true })) {
    if (!/\.tsx?$/.test(name) || isTest(name)) continue;
    const file = join(source, name);
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s?)'(\.[^']*)'/g)) {
      const [from, to] = crossing(file, specifier) ?? [];
      if (from) graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

/** The shortest chain of imports from one folder to another, with both ends. */
export function chainBetween(graph, from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [folder, chain] of chains) {
    for (const next of graph.get(folder) ?? []) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return chains.get(to);
}
