import { paramsUsedBy, sourceOf, walk } from '../../../edit/sources';
import { saltParts } from '../../../engines/salt-parts';
import { CheckedNode } from '../../../findings/checked-node';
import { clusterFolder } from '../../../project/class-names';
import type { Project } from '../../../project/project';
import { byIdentity } from '../../../spec/by-identity';
import type { ClusterNode, Role } from '../../../spec/cluster-node';
import { groupBy } from '../../../spec/group-by';
import { entriesOf } from '../../../yaml/plain';
import { isSecretKey, mentionsSecrets } from '../../../yaml/secret-keys';
import { dig } from '../../../yaml/value';

/** A secret parameter in the pillar of nodes that have no use for it. */
export interface StraySecret {
  readonly name: string;
  /** The cluster's classes that give it to those nodes. The last one wins. */
  readonly files: readonly string[];
  readonly holders: readonly CheckedNode[];
  /** The role classes of the nodes that do use it. */
  readonly users: readonly string[];
}

/** The shared layers put tokens here, and no revision of the formula reads them. */
export const unreadTokens = 'kubernetes:pool:token';

/** Only these have the same uses in a stand-in as in the layer that it replaces. */
function isUsedAlikeByStandIns(name: string): boolean {
  const isEngines = [...saltParts.values()].some(({ secrets }) => secrets?.includes(name));
  return isEngines || /^(kubernetes_|etcd_initial_|keepalived_k8s_)/.test(name);
}

function firstOwnClassOf(project: Project, node: ClusterNode): string | undefined {
  const files = project.contentOf(node).classes.flatMap((name) => project.inventory.classFile(name) ?? []);
  return files.find((file) => project.isEditable(file));
}

function remembering<Key, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>();
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key) as Result;
}

/** The references of a file that may be to a secret, each with the parameter that holds it, if one does. */
const referencesIn = byIdentity((parameters) => {
  const references: { name: string; holder?: string }[] = [];
  walk(parameters, [], (value, path) => {
    if (path[0] === 'kubernetes' && path.join(':') === unreadTokens) return false;
    const holder = path[0] === '_param' ? String(path[1]) : undefined;
    if (typeof value === 'string' && mentionsSecrets.test(value))
      for (const name of paramsUsedBy(value)) references.push({ name, holder });
    return true;
  });
  return references;
});

/** Which of `secrets` the keys of some files lead to. Any other parameter is a use in itself. */
function secretsNeeded(
  project: Project,
  secrets: ReadonlySet<string>,
  files: readonly string[],
): Set<string> {
  const references = files
    .flatMap((file) => referencesIn(sourceOf(project, file).parameters ?? null))
    .filter(({ name }) => secrets.has(name));
  const byHolder = groupBy(references, ({ holder = '' }) => (secrets.has(holder) ? holder : undefined));
  const needed = new Set(byHolder.get(undefined)?.map(({ name }) => name));
  for (const holder of needed) byHolder.get(holder)?.forEach(({ name }) => needed.add(name));
  return needed;
}

/** `samples` has a node of each kind. A secret that none of them uses is left alone: it has no place to go. */
export function straySecrets(project: Project, samples: readonly CheckedNode[]): StraySecret[] {
  const definedIn = remembering((file: string) =>
    entriesOf(dig(sourceOf(project, file).parameters, '_param'))
      .map(([name]) => ({ file, name }))
      .filter(({ name }) => isSecretKey(['_param', name]))
      .filter(({ name }) => project.missingLayers.length === 0 || isUsedAlikeByStandIns(name)),
  );
  const folder = clusterFolder(project.cluster ?? '');
  const kinds = samples.map((node) => {
    const files = node.resolved.mergeOrder;
    return { node, files, defined: files.filter((file) => file.startsWith(folder)).flatMap(definedIn) };
  });
  const secrets = new Set(kinds.flatMap(({ defined }) => defined.map(({ name }) => name)));
  if (secrets.size === 0) return [];
  const movable = new Set(kinds.flatMap(({ files }) => [...secretsNeeded(project, secrets, files)]));
  const roleFile = remembering((role: Role) => project.roleFile(role));
  const roleClassOf = ({ listing }: CheckedNode): string | undefined =>
    listing.role === 'other' ? firstOwnClassOf(project, listing) : roleFile(listing.role);
  const needs = kinds.map((kind) => ({
    ...kind,
    roleClass: roleClassOf(kind.node),
    needed: secretsNeeded(project, movable, kind.files),
  }));

  return [...movable].flatMap((name) => {
    const users = new Set(needs.filter(({ needed }) => needed.has(name)).map(({ roleClass }) => roleClass));
    const holders = needs.filter(
      ({ roleClass, defined }) => !users.has(roleClass) && defined.some((each) => each.name === name),
    );
    if (holders.length === 0 || users.has(undefined)) return [];
    const files = holders.flatMap(({ defined }) =>
      defined.flatMap((each) => (each.name === name ? each.file : [])),
    );
    return {
      name,
      files: [...new Set(files)],
      holders: holders.map(({ node }) => node),
      users: [...users].flatMap((file) => file ?? []).sort(),
    };
  });
}
