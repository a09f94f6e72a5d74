import { closest } from 'fastest-levenshtein';
import { haveSamePaths, type Files } from '../../reclass/files';
import { Inventory } from '../../reclass/inventory';
import type { ClusterNode } from '../cluster-node';
import type { Model } from '../model';
import { clusterOfClasses, ownerOfClass, roleClasses } from './class-names';
import { type Declarations, declarationsIn, type NodeContent, nodeNameOf } from './declarations';
import { exampleNodes } from './example-nodes';
import { generatedFileOf, printNodeFile, readNodeFile } from './node-file';
import { roleFinder } from './roles';
import { readMaster, type SaltMaster } from './salt-master';
import { linkedFiles } from './stand-in';

interface Member {
  readonly name: string;
  readonly file: string;
  readonly text: string;
  readonly source: ClusterNode['source'];
  readonly content: NodeContent;
}

/** The nodes of one cluster, and the inventory that holds them all. */
export interface Roster {
  readonly inventory: Inventory;
  readonly cluster: string | undefined;
  readonly nodes: readonly ClusterNode[];
  readonly master: SaltMaster | undefined;
  readonly declarations: Declarations;
  /** By name, those of other clusters included. */
  readonly members: ReadonlyMap<string, Member>;
  /** The node files that we made up. */
  readonly derived: Files;
  readonly model: Model;
  /** The nodes whose role was read from their pillar, which any class may change. */
  readonly judgedByPillar: ReadonlySet<string>;
}

const byHostname = new Intl.Collator('en', { numeric: true }).compare;
const roleOrder = ['master', 'control', 'compute', 'other'];

function fileMembers(model: Model, inventory: Inventory, previous?: Roster): Member[] {
  return [...inventory.nodeNames].flatMap((name) => {
    const file = inventory.nodeFile(name) ?? '';
    const text = model.files.get(model.aliases?.get(file) ?? file);
    if (text === undefined) return [];
    const known = previous?.members.get(name);
    if (known?.source === 'file' && known.file === file && known.text === text) return known;
    return { name, file, text, source: 'file', content: readNodeFile(name, text) };
  });
}

/** A node of a cluster that is gone or misspelt is shown with one cluster, the nearest by name. */
function nearestCluster(classes: readonly string[], clusters: readonly string[]): string | undefined {
  const name = classes.map((each) => /^cluster\.([\w-]+)\./.exec(each)?.[1]).find(Boolean);
  return name === undefined || clusters.length === 0 ? undefined : closest(name, clusters);
}

/** Failing a choice, a Kubernetes cluster, and of those the one with the most node files. */
function defaultCluster(
  clusters: readonly string[],
  inventory: Inventory,
  owners: unknown[],
): string | undefined {
  const weight = (cluster: string): number =>
    (inventory.classFile(`cluster.${cluster}.${roleClasses.control}`) ? owners.length + 1 : 0) +
    owners.filter((owner) => owner === cluster).length;
  return clusters.length < 2 ? clusters[0] : clusters.toSorted((a, b) => weight(b) - weight(a))[0];
}

function hasSameTexts(a: Files, b: Files): boolean {
  return a.size === b.size && [...a].every(([path, text]) => b.get(path) === text);
}

export function takeRoster(
  model: Model,
  clusters: readonly string[],
  standIn: Files,
  previous?: Roster,
): Roster {
  const inventoryWith = (derived: Files, earlier?: Inventory): Inventory => {
    const extra = [...linkedFiles(model), ...model.layers, ...standIn, ...derived];
    if (extra.length === 0) return new Inventory(model.files, earlier);
    const files = new Map(model.files);
    for (const [path, text] of extra) if (!files.has(path)) files.set(path, text);
    return new Inventory(files, earlier);
  };
  // Most edits leave the made-up files as they were, and then this first inventory is the only one.
  const isAlike =
    previous !== undefined &&
    previous.model.layers === model.layers &&
    haveSamePaths(previous.model.files, model.files);
  const guess = isAlike ? previous.derived : new Map();
  let inventory = inventoryWith(guess, previous?.inventory);
  const judgedByPillar = new Set<string>();
  const roleOf = roleFinder((name) => {
    judgedByPillar.add(name);
    return inventory.resolve(name).parameters;
  });

  const onFile = fileMembers(model, inventory, previous);
  const hasSameNodes =
    isAlike &&
    previous.model.cluster === model.cluster &&
    onFile.every((member) => previous.members.get(member.name) === member) &&
    previous.master?.inputs.holdFor(inventory.files) &&
    previous.nodes.every(
      ({ name, role }) =>
        !previous.judgedByPillar.has(name) ||
        roleOf(name, previous.members.get(name)?.content.classes ?? []) === role,
    );
  if (hasSameNodes) return { ...previous, inventory, model };

  const owners = onFile.map((member) => clusterOfClasses(member.content.classes, clusters));
  const cluster =
    clusters.find((name) => name === model.cluster) ?? defaultCluster(clusters, inventory, owners);
  const strays = onFile.filter(
    ({ content }, index) =>
      owners[index] === undefined && (nearestCluster(content.classes, clusters) ?? cluster) === cluster,
  );
  // Strays come last, so that none is taken for the Salt master of a cluster that has its own.
  const own = [...onFile.filter((_, index) => cluster !== undefined && owners[index] === cluster), ...strays];
  const members = new Map(onFile.map((member) => [member.name, member]));
  const hostnames = new Set(own.map((member) => member.content.hostname));
  const derived = new Map<string, string>();

  const makeUp = (content: NodeContent, source: Member['source'], file = generatedFileOf(content)): void => {
    const name = file.slice(file.lastIndexOf('/') + 1, -'.yml'.length);
    if (members.has(name) || hostnames.has(content.hostname)) return;
    const known = previous?.members.get(name);
    const member = {
      name,
      file,
      source,
      content,
      text: known?.content === content ? known.text : printNodeFile(content),
    };
    members.set(name, member);
    own.push(member);
    derived.set(file, member.text);
  };

  const masterOnFile = own.find(({ name, content }) => roleOf(name, content.classes) === 'master')?.name;
  const master = readMaster(
    inventory,
    cluster,
    masterOnFile,
    isAlike && previous.cluster === cluster ? previous.master : undefined,
  );
  if (master?.madeUp)
    makeUp(master.madeUp, master.isExample ? 'example' : 'derived', `nodes/${master.name}.yml`);
  const masterPillar = master?.pillar;
  const declarations = declarationsIn(masterPillar);
  for (const [hostname, declaration] of declarations.byHostname) {
    const isNamed = !nodeNameOf(declaration).includes('${');
    if (isNamed && !hostnames.has(hostname)) makeUp(declaration, 'derived');
  }
  if (masterPillar && cluster !== undefined) {
    const registry = { cluster, masterPillar, nodes: own.map((member) => member.content) };
    for (const example of exampleNodes(registry)) makeUp(example, 'example');
  }
  if (!hasSameTexts(guess, derived)) inventory = inventoryWith(derived, inventory);

  const nodes = own.map(({ name, file, source, content }): ClusterNode => {
    const group = content.classes.map((each) => ownerOfClass(each, 'groups')).findLast(Boolean);
    const role = roleOf(name, content.classes);
    return { name, hostname: content.hostname, role, file, source, ...(group && { group }) };
  });
  nodes.sort(
    (a, b) =>
      roleOrder.indexOf(a.role) - roleOrder.indexOf(b.role) ||
      Number(a.source === 'example') - Number(b.source === 'example') ||
      byHostname(a.hostname, b.hostname),
  );
  return { inventory, cluster, nodes, master, declarations, members, derived, model, judgedByPillar };
}
