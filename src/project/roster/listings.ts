import type { Files } from '../../reclass/files';
import type { Inventory } from '../../reclass/inventory';
import type { ClusterNode, Role } from '../../spec/cluster-node';
import { roleClasses, sharedClasses } from '../class-names';
import type { Model } from '../model';
import { fullNameOf, generatedFileOf, type NodeContent, printNodeFile, readNodeFile } from '../node-file';
import { declarationsIn } from '../storage/declarations';
import { exampleNodes } from '../storage/example-nodes';
import type { SaltMaster } from '../storage/salt-master';

/** A node with the text of its file, which is either the user's or made up by us. */
export interface ListedNode {
  readonly name: string;
  readonly file: string;
  readonly text: string;
  readonly source: ClusterNode['source'];
  readonly content: NodeContent;
}

/** By name. */
export type ListedNodes = ReadonlyMap<string, ListedNode>;

/** Undefined where the user's model has no such file. `known` is returned if it still holds. */
export function fileListing(
  model: Model,
  name: string,
  file: string,
  known?: ListedNode,
): ListedNode | undefined {
  const text = model.files.get(model.aliases?.get(file) ?? file) ?? model.layers.get(file);
  if (text === undefined) return undefined;
  if (known?.source === 'file' && known.file === file && known.text === text) return known;
  return { name, file, text, source: 'file', content: readNodeFile(name, text) };
}

export function fileListings(model: Model, inventory: Inventory, known?: ListedNodes): ListedNode[] {
  return inventory.nodeNames.flatMap(
    (name) => fileListing(model, name, inventory.nodeFile(name) ?? '', known?.get(name)) ?? [],
  );
}

/** The nodes that have a file of the user's. */
export interface OnFile {
  /** Those of every cluster. */
  readonly names: ReadonlySet<string>;
  /** Those of the cluster shown. */
  readonly own: readonly ListedNode[];
  readonly hostnames: ReadonlySet<string>;
}

/** The Salt master, the nodes that it declares and an example of each that may register, where they have no file. */
export function madeUpListings(
  cluster: string | undefined,
  master: SaltMaster | undefined,
  { names, own, hostnames }: OnFile,
  previous?: ListedNodes,
): ListedNode[] {
  if (!master) return [];
  const madeUp = new Map<string, ListedNode>();
  const makeUp = (content: NodeContent, source: ListedNode['source'], path?: string): void => {
    if (hostnames.has(content.hostname)) return;
    const file = path ?? generatedFileOf(content);
    const name = file.slice(file.lastIndexOf('/') + 1, -'.yml'.length);
    if (names.has(name) || madeUp.has(name)) return;
    const known = previous?.get(name);
    const isKnown = known?.content === content && known.source === source;
    madeUp.set(name, isKnown ? known : { name, file, source, content, text: printNodeFile(content) });
  };

  if (master.madeUp)
    makeUp(master.madeUp, master.isExample ? 'example' : 'derived', `nodes/${master.name}.yml`);
  declarationsIn(master.pillar).byHostname.forEach((declaration, hostname) => {
    if (!hostnames.has(hostname) && !fullNameOf(declaration).includes('${')) makeUp(declaration, 'derived');
  });
  if (cluster !== undefined) {
    const nodes = own.concat([...madeUp.values()]).map(({ content }) => content);
    for (const example of exampleNodes({ cluster, masterPillar: master.pillar, nodes }))
      makeUp(example, 'example');
  }
  return [...madeUp.values()];
}

function roleByName(classes: readonly string[]): Role | undefined {
  return (['control', 'compute', 'master'] as const).find((role) =>
    classes.some((name) => name.startsWith('cluster.') && name.endsWith(`.${roleClasses[role]}`)),
  );
}

/** The usual class names tell the role. Otherwise one node is resolved for each list of classes. */
export function roleFinder(
  roleByPillar: (node: string) => Role,
): (node: string, classes: readonly string[]) => Role {
  const known = new Map<string, Role>();
  return (node, classes) => {
    const key = sharedClasses(classes).join(' ');
    const role = known.get(key) ?? roleByName(classes) ?? roleByPillar(node);
    known.set(key, role);
    return role;
  };
}

export function filesOf(listings: readonly ListedNode[]): Files {
  return new Map(listings.map(({ file, text }) => [file, text]));
}
