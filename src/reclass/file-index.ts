import type { Files } from './files';
import type { Fault } from './resolved-node';
import type { Settings } from './settings';

/** Which file holds each node and class. It depends on the paths alone. */
export interface FileIndex {
  readonly nodes: ReadonlyMap<string, string>;
  readonly classes: ReadonlyMap<string, string>;
  readonly nodeNames: readonly string[];
  readonly classNames: readonly string[];
  readonly faults: readonly Fault[];
}

export function indexFiles(files: Files, settings: Settings): FileIndex {
  const nodes = new Map<string, string>();
  const classes = new Map<string, string>();
  const faults: Fault[] = [];
  const add = (index: Map<string, string>, what: string, name: string | undefined, file: string): void => {
    if (name === undefined) return;
    const first = index.get(name);
    if (first === undefined) return void index.set(name, file);
    const message = `The ${what} ${name} is defined by both ${first} and ${file}, so reclass refuses every node.`;
    faults.push({ kind: 'duplicate-name', message, file, line: 1, subject: name });
  };
  for (const file of [...files.keys()].sort()) {
    add(nodes, 'node', nodeNameOf(file, settings), file);
    add(classes, 'class', classNameOf(file, settings), file);
  }
  return {
    nodes,
    classes,
    nodeNames: [...nodes.keys()].sort(),
    classNames: [...classes.keys()].sort(),
    faults,
  };
}

export function classNameOf(file: string, { classesFolder }: Settings): string | undefined {
  const parts = partsUnder(classesFolder, file);
  if (parts && parts.length > 1 && parts.at(-1) === 'init') parts.pop();
  return parts?.join('.');
}

function nodeNameOf(file: string, { nodesFolder, composeNodeName }: Settings): string | undefined {
  const parts = partsUnder(nodesFolder, file);
  return composeNodeName && !parts?.[0]?.startsWith('_') ? parts?.join('.') : parts?.at(-1);
}

/** The folders and the name without its extension; undefined for a file that reclass does not look at. */
export function partsUnder(folder: string, file: string): string[] | undefined {
  if (!file.startsWith(folder) || file[folder.length] !== '/' || !/\.ya?ml$/.test(file)) return undefined;
  if (/\/(?:\.[^/]*|CVS|SCCS)\//.test(file.slice(folder.length))) return undefined;
  return file.slice(folder.length + 1, file.lastIndexOf('.')).split('/');
}
