import { paramsUsedBy, sourceOf, walk } from '../../edit/sources';
import { clusterFolder } from '../../project/class-names';
import type { Project } from '../../project/project';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf } from '../../yaml/plain';
import { isSecretKey } from '../../yaml/secret-keys';
import { dig, type Value } from '../../yaml/value';

/** A secret parameter in the pillar of nodes that have no use for it. */
export interface StraySecret {
  readonly name: string;
  /** The cluster's classes that give it to those nodes. The last one wins. */
  readonly files: readonly string[];
  readonly holders: readonly ClusterNode[];
  /** The role classes of the nodes that do use it. */
  readonly users: readonly string[];
}

/** The shared layers put tokens here, and no revision of the formula reads them. */
export const unreadTokens = 'kubernetes:pool:token';

/** Only these have the same uses in a stand-in as in the layer that it replaces. */
const usedAlikeByStandIns = /^(kubernetes_|etcd_initial_|keepalived_k8s_|opencontrail_admin_)/;

function roleClassOf(project: Project, node: ClusterNode): string | undefined {
  if (node.role !== 'other') return project.roleFile(node.role);
  const files = project.contentOf(node).classes.flatMap((name) => project.inventory.classFile(name) ?? []);
  return files.find((file) => project.isEditable(file));
}

/** The parameters that a node's keys lead to. A parameter that is not `conditional` is a use in itself. */
function paramsNeeded(
  classes: readonly (Value | undefined)[],
  conditional: ReadonlySet<string>,
): Set<string> {
  const needed = new Set<string>();
  for (const parameters of classes) {
    walk(parameters, [], (value, path) => {
      if (path[0] === '_param' ? conditional.has(String(path[1])) : path.join(':') === unreadTokens)
        return false;
      if (typeof value === 'string') for (const name of paramsUsedBy(value)) needed.add(name);
      return true;
    });
  }
  for (const name of needed)
    for (const next of paramsUsedBy(classes.map((each) => dig(each, '_param', name) ?? null)))
      needed.add(next);
  return needed;
}

/** `samples` has a node of each kind. A secret that none of them uses is left alone: it has no place to go. */
export function straySecrets(project: Project, samples: readonly ClusterNode[]): StraySecret[] {
  const kinds = samples.map((node) => {
    const sources = project.resolve(node.name).mergeOrder.map((file) => sourceOf(project, file));
    const defined = sources
      .filter(({ file }) => file.startsWith(clusterFolder(project.cluster ?? '')))
      .flatMap(({ file, parameters }) =>
        entriesOf(dig(parameters, '_param')).map(([name]) => ({ file, name })),
      )
      .filter(({ name }) => isSecretKey(['_param', name]))
      .filter(({ name }) => project.missingLayers.length === 0 || usedAlikeByStandIns.test(name));
    return { node, defined, classes: sources.map(({ parameters }) => parameters) };
  });
  const secrets = new Set(kinds.flatMap(({ defined }) => defined.map(({ name }) => name)));
  const inUse = new Set(kinds.flatMap(({ classes }) => [...paramsNeeded(classes, secrets)]));
  const movable = new Set([...secrets].filter((name) => inUse.has(name)));
  const needs = kinds.map((kind) => ({
    ...kind,
    roleClass: roleClassOf(project, kind.node),
    needed: paramsNeeded(kind.classes, movable),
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
