import { join } from 'node:path';
import { projectRoot } from './environment';
import { readFolder } from './folders';

/**
 * A small model in the style of MCP's: the flat network layout, interfaces given by reference, control
 * nodes that the system layer declares, compute nodes in a `repeat`, and a `class_mapping` rule.
 */
export function labModel() {
  return readFolder(join(projectRoot, 'src/test-support/test-data/lab-model'));
}

/** A model as its repository holds it: without `nodes/` and the two shared layers. */
export function asRepository(files) {
  return new Map([...files].filter(([path]) => path.startsWith('classes/cluster/')));
}

/** The files, and beside the lab a copy of it under another name, whose texts `alter` has gone through. */
export function withCopy(files, name, alter = (text) => text) {
  const copies = [...files]
    .filter(([path]) => path.startsWith('classes/cluster/lab/'))
    .map(([path, text]) => [path.replace('/lab/', `/${name}/`), alter(text.replaceAll(/\blab\b/g, name))]);
  return new Map([...files, ...copies]);
}
