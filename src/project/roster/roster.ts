import { closest } from 'fastest-levenshtein';
import { editsBetween, type Files } from '../../reclass/files';
import { Inventory } from '../../reclass/inventory';
import type { ClusterNode } from '../../spec/cluster-node';
import type { Target } from '../../spec/target';
import { clusterOfClasses, ownerOfClass, roleClasses } from '../class-names';
import { linkedFiles, type Model } from '../model';
import { readMaster, type SaltMaster } from '../storage/salt-master';
import {
  fileListings,
  filesOf,
  type ListedNode,
  type ListedNodes,
  madeUpListings,
  type OnFile,
  roleFinder,
} from './listings';

/** What a roster is taken from. */
export interface Ground {
  readonly model: Model;
  readonly clusters: () => readonly string[];
  readonly standIn: Files;
  readonly targetOf: (cluster: string | undefined) => Target;
}

/** The nodes of one cluster, and the inventory that holds them all. */
export interface Roster {
  readonly model: Model;
  readonly inventory: Inventory;
  readonly cluster: string | undefined;
  readonly target: Target;
  readonly nodes: readonly ClusterNode[];
  /** By name and by hostname. */
  readonly byName: ReadonlyMap<string, ClusterNode>;
  readonly master: SaltMaster | undefined;
  /** Those of other clusters included. */
  readonly listings: ListedNodes;
  readonly onFile: OnFile;
  readonly madeUp: readonly ListedNode[];
  /** The nodes whose role was read from their pillar, which any class may change. */
  readonly judgedByPillar: ReadonlySet<string>;
}

const byHostname = new Intl.Collator('en', { numeric: true }).compare;
const roleOrder = ['master', 'control', 'compute', 'other'];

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

/** Over the model's files and those that reclass reaches beside them. */
export function inventoryOf(
  { model, standIn }: Ground,
  madeUp: readonly ListedNode[],
  earlier: Inventory | undefined,
  saltOptions: string | undefined,
): Inventory {
  const extras = [linkedFiles(model), model.layers, standIn];
  if (madeUp.length === 0 && extras.every(({ size }) => size === 0))
    return new Inventory(model.files, earlier, saltOptions);
  const files = new Map(model.files);
  const add = (text: string, path: string): unknown => files.has(path) || files.set(path, text);
  for (const extra of extras) extra.forEach(add);
  for (const { text, file } of madeUp) add(text, file);
  return new Inventory(files, earlier, saltOptions);
}

/** `isAlike` says that the previous roster's model has the same paths and layers. */
export function takeRoster(ground: Ground, previous: Roster | undefined, isAlike: boolean): Roster {
  const under = (options?: string, earlier?: Roster): Roster =>
    rosterUnder(options, ground, earlier, isAlike && earlier === previous);
  const isSettled = ({ master, inventory }: Roster): boolean => master?.options === inventory.saltOptions;
  // The options are in the Salt master's pillar, which takes options to resolve.
  const usual = under(previous?.inventory.saltOptions, previous);
  if (isSettled(usual)) return usual;
  const plain = usual.inventory.saltOptions === undefined ? usual : under();
  const salted = under(plain.master?.options);
  return isSettled(salted) ? salted : plain;
}

function rosterUnder(
  saltOptions: string | undefined,
  ground: Ground,
  previous: Roster | undefined,
  isAlike: boolean,
): Roster {
  const [model, clusters] = [ground.model, ground.clusters()];
  // Most edits leave the made-up files as they were, and then this first inventory is the only one.
  const guess = (isAlike && previous?.madeUp) || [];
  let inventory = inventoryOf(ground, guess, previous?.inventory, saltOptions);

  const all = fileListings(model, inventory, previous?.listings);
  const known = new Set(clusters);
  const owners = all.map((listing) => clusterOfClasses(listing.content.classes, known));
  const cluster =
    clusters.find((name) => name === model.cluster) ?? defaultCluster(clusters, inventory, owners);
  const target = ground.targetOf(cluster);
  const strays = all.filter(
    ({ content }, index) =>
      owners[index] === undefined && (nearestCluster(content.classes, clusters) ?? cluster) === cluster,
  );
  // Strays come last, so that none is taken for the Salt master of a cluster that has its own.
  const own = [...all.filter((_, index) => cluster !== undefined && owners[index] === cluster), ...strays];
  const onFile = {
    own,
    names: new Set(all.map(({ name }) => name)),
    hostnames: new Set(own.map(({ content }) => content.hostname)),
  };

  const judgedByPillar = new Set<string>();
  const roleOf = roleFinder((name) => {
    judgedByPillar.add(name);
    return target.readNode(inventory.resolve(name).parameters).role;
  });
  const masterOnFile = own.find(({ name, content }) => roleOf(name, content.classes) === 'master')?.name;
  const knownMaster =
    isAlike && previous?.target === target && previous.cluster === cluster ? previous.master : undefined;
  const master = readMaster(inventory, target, cluster, masterOnFile, knownMaster);
  const madeUp = madeUpListings(cluster, master, onFile, previous?.listings);
  if (editsBetween(filesOf(guess), filesOf(madeUp)).size > 0)
    inventory = inventoryOf(ground, madeUp, inventory, saltOptions);

  const nodes = [...own, ...madeUp].map(({ name, file, source, content }): ClusterNode => {
    const [group, rack] = (['groups', 'racks'] as const).map((kind) =>
      content.classes.map((each) => ownerOfClass(each, kind)).findLast(Boolean),
    );
    const role = roleOf(name, content.classes);
    return {
      name,
      hostname: content.hostname,
      role,
      file,
      source,
      ...(group && { group }),
      ...(rack && { rack }),
    };
  });
  nodes.sort(
    (a, b) =>
      roleOrder.indexOf(a.role) - roleOrder.indexOf(b.role) ||
      Number(a.source === 'example') - Number(b.source === 'example') ||
      byHostname(a.hostname, b.hostname),
  );
  const byName = new Map([
    ...nodes.toReversed().map((node) => [node.hostname, node] as const),
    ...nodes.map((node) => [node.name, node] as const),
  ]);
  const listings = new Map([...all, ...madeUp].map((listing) => [listing.name, listing]));
  return {
    model,
    inventory,
    cluster,
    target,
    nodes,
    byName,
    master,
    listings,
    onFile,
    madeUp,
    judgedByPillar,
  };
}
