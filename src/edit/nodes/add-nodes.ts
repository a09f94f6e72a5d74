import { clusterFolder, ownClass, roleClasses, sharedClasses } from '../../project/class-names';
import { identityPath } from '../../project/node-file';
import type { Project } from '../../project/project';
import { type Declaration, declarationsPath } from '../../project/storage/declarations';
import type { ClusterNode } from '../../spec/cluster-node';
import { editYaml, type YamlEdit } from '../../yaml/edit';
import { entriesOf, textsOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { namesOrCount } from '../names';
import { Refusal } from '../outcome';
import { mapTexts, masterFile, requireCluster, requireClusterFile } from '../sources';
import type { EditableProject } from '../target';
import { completeNodes, type KubeletRole, type NewNode, realNodes, templateNode } from './allocate';
import { type NodeFields, refuseBadRequests } from './check-requests';
import { entrySlot, extendRepeat, withAddresses, type WrittenEntry, writtenEntry } from './copy-declaration';
import { ParamCopier } from './copy-params';
import { declaredClass, ensureGroup } from './node-classes';
import { NodePrefixes, prefixesUsedBy, renumber, replacePrefixes, trailingNumber } from './node-prefixes';
import { fileBeside } from './sync-node-files';

export interface AddNodes {
  readonly role: KubeletRole;
  readonly nodes: readonly NodeFields[];
  /** Whether the cluster already runs, so that a control node must join its etcd. */
  readonly isRunning?: boolean;
}

/** A new node, with its number and what the template's texts become for it. */
interface Copy {
  readonly node: NewNode;
  readonly number: number;
  readonly params: (written: Value | undefined) => WrittenEntry;
  readonly rewrite: (text: string) => string;
}

const priorityParam = 'keepalived_vip_priority';
const forCompute = (name: string): string => name.replace('control', 'compute');

/** The number in a node's hostname where that is free, and otherwise the lowest free one. */
function numberSource(used: Set<number | undefined>): (hostname: string) => number {
  let lowest = 1;
  return (hostname) => {
    while (used.has(lowest)) lowest++;
    const own = trailingNumber(hostname);
    const number = own && !used.has(own) ? own : lowest;
    used.add(number);
    return number;
  };
}

/** Each new node comes after all the others, so that the virtual address stays where it is. */
function prioritySource(project: Project, role: KubeletRole): () => number {
  const used = new Set(
    realNodes(project, role).map((node) => Number(project.contentOf(node).params.get(priorityParam))),
  );
  let priority = Math.min(255, ...[...used].filter(Number.isInteger));
  return () => (priority = Math.max(1, priority - 1));
}

function declare(
  draft: Draft,
  project: Project,
  like: Declaration,
  entry: WrittenEntry,
  keyLike: string,
  copies: Copy[],
): void {
  const { master } = project;
  if (!master) return;
  const slot = entrySlot(project, master, like);
  for (const { node, number, params, rewrite } of copies) {
    const value: WrittenEntry = new Map(entriesOf(mapTexts(entry, rewrite))).set(
      'params',
      params(entry.get('params')),
    );
    if (prefixesUsedBy(entry.get('name')).length === 0) value.set('name', node.hostname);
    if (node.group)
      value.set('classes', [...textsOf(value.get('classes')), declaredClass(project, 'groups', node.group)]);
    let key = renumber(keyLike, number);
    // A shared layer declares this key, and the cluster had emptied it.
    const isEmptied = dig(master.parameters, ...declarationsPath, key) !== undefined;
    if (isEmptied) key = `~${key}`;
    const edit = { set: ['parameters', ...declarationsPath, key], value, after: slot.after };
    draft.edit(isEmptied ? masterFile(project) : slot.file, edit);
    slot.after &&= key;
  }
}

function copyNodeFile(
  draft: Draft,
  project: Project,
  like: ClusterNode,
  classes: readonly string[],
  copies: Copy[],
): void {
  const content = project.contentOf(like);
  for (const { node, params } of copies) {
    const group = node.group ? [ownClass(requireCluster(project), 'groups', node.group)] : [];
    const edits: YamlEdit[] = [
      { set: ['classes'], value: [...classes, ...group] },
      { set: ['parameters', '_param'], value: params(content.params) },
      { set: identityPath('name'), value: node.hostname },
    ];
    const file = fileBeside(like, node.hostname);
    if (draft.text(file) !== undefined) throw new Refusal(`${file} exists already.`, { file, line: 1 });
    draft.write(file, editYaml(draft.text(like.file) ?? '', edits));
  }
}

function copyTemplate(
  draft: Draft,
  project: EditableProject,
  role: KubeletRole,
  nodes: readonly NewNode[],
): void {
  const template = templateNode(project, role);
  const { master } = project;
  const like = project.declarations.byHostname.get(template.hostname);
  if (like?.repeat && template.role === role && extendRepeat(draft, project, like.repeat.key, nodes)) return;

  const isFirst = template.role !== role;
  const adapt = isFirst ? forCompute : (name: string): string => name;
  const index = new NodePrefixes(project);
  const entry = like && master && writtenEntry(project, master, like);
  const inEntry = prefixesUsedBy(entry ?? project.contentOf(template).params);
  const prefixes = index
    .of(template)
    .filter((prefix) => !isFirst || (inEntry.includes(prefix) && adapt(prefix) !== prefix));
  const computeFile = `${clusterFolder(project.cluster ?? '')}kubernetes/compute_nodes.yml`;
  const firstFile = (): string =>
    !master
      ? requireClusterFile(project)
      : master.mergeOrder.includes(computeFile)
        ? computeFile
        : masterFile(project);
  const copier = new ParamCopier(
    draft,
    project,
    template,
    prefixes,
    index,
    isFirst ? firstFile() : undefined,
  );

  const keyLike = like?.repeat ? `kubernetes_${role}_node01` : adapt(like?.keys[0] ?? '');
  const keys = entriesOf(dig(master?.parameters, ...declarationsPath)).filter(
    ([, value]) => entriesOf(value).length > 0,
  );
  const nextNumber = numberSource(
    new Set([
      ...keys.map(([key]) =>
        renumber(keyLike, trailingNumber(key) ?? 0) === key ? trailingNumber(key) : undefined,
      ),
      ...realNodes(project, role).map((node) => trailingNumber(index.of(node)[0])),
    ]),
  );
  const nextPriority = prioritySource(project, role);
  const copies = nodes.map((node): Copy => {
    const number = nextNumber(node.hostname);
    const renamed = new Map(prefixes.map((prefix) => [prefix, renumber(adapt(prefix), number)]));
    copier.copyFor(node, number, renamed);
    const params = (written: Value | undefined): WrittenEntry => {
      const result = withAddresses(
        mapTexts(written ?? null, (text) => replacePrefixes(text, renamed)),
        node,
        [...renamed.values()],
      );
      if (isFirst) result.delete(priorityParam);
      return result.has(priorityParam) ? result.set(priorityParam, nextPriority()) : result;
    };
    return { node, number, params, rewrite: (text) => replacePrefixes(text, renamed) };
  });

  const computeClass = (cluster: string): string[] => [`cluster.${cluster}.${roleClasses.compute}`];
  if (like && entry) {
    const classes = textsOf(entry.get('classes'))
      .filter((name) => name.endsWith(roleClasses.control))
      .map((name) => name.replace(/control$/, 'compute'));
    if (isFirst) entry.set('classes', classes.length > 0 ? classes : computeClass(requireCluster(project)));
    declare(draft, project, like, entry, keyLike, copies);
  } else {
    const classes = isFirst
      ? computeClass(requireCluster(project))
      : sharedClasses(project.contentOf(template).classes);
    copyNodeFile(draft, project, template, classes, copies);
  }
}

/** Declares new nodes the way that the model declares its last one of the role. */
export const addNodes: Change<AddNodes> = (draft, { role, nodes: asked, isRunning }) => {
  if (asked.length === 0) return 'Add no nodes';
  const { project } = draft;
  if (project.roleFile(role) === undefined && realNodes(project, role).length === 0) {
    throw new Refusal(
      `This model has no class for ${role} nodes (${roleClasses[role].replace('.', '/')}.yml).`,
    );
  }
  refuseBadRequests(
    project,
    asked.map((node) => ({ ...node, role })),
  );
  const nodes = completeNodes(project, role, asked);
  for (const group of new Set(nodes.flatMap((node) => node.group ?? []))) ensureGroup(draft, group);
  copyTemplate(draft, project, role, nodes);
  const hostnames = nodes.map((node) => node.hostname);
  if (role === 'control') project.target.followControlNodes(draft, { kind: 'add', hostnames, isRunning });
  return `Add ${namesOrCount(hostnames)}`;
};
