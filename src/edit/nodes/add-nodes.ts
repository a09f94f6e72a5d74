import {
  clusterFolder,
  ownClass,
  type OwnClassKind,
  ownClassKinds,
  roleClasses,
  sharedClasses,
} from '../../project/class-names';
import { identityPath } from '../../project/node-file';
import type { Project } from '../../project/project';
import { type Declaration, declarationsPath } from '../../project/storage/declarations';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf, textsOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { namesOrCount } from '../names';
import { Refusal } from '../outcome';
import { mapTexts, masterFile, requireCluster, requireClusterFile } from '../sources';
import type { EditableProject } from '../target';
import { completeNodes, type KubeletRole, type NewNode, realNodes, templateNode } from './allocate';
import { type NodeFields, refuseBadRequests } from './check-requests';
import {
  entryAppender,
  extendRepeat,
  paramCopier,
  withAddresses,
  type WrittenEntry,
  writtenEntry,
} from './copy-declaration';
import { followControlSegments } from './follow-control-segments';
import { declaredClass, ensureGroup, rackControlsOf } from './node-classes';
import { NodePrefixes, prefixesUsedBy, renumber, replacePrefixes, trailingNumber } from './node-prefixes';
import { fileBeside } from './sync-node-files';

export interface AddNodes {
  readonly role: KubeletRole;
  readonly nodes: readonly NodeFields[];
  /** Whether the cluster already runs, so that a control node must join its etcd. */
  readonly isRunning?: boolean;
}

const priorityParam = 'keepalived_vip_priority';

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

/** A new node, with its number and the prefix that it has for each of the template's. */
interface Copy {
  readonly node: NewNode;
  readonly number: number;
  readonly renamed: ReadonlyMap<string, string>;
  readonly params: WrittenEntry;
  readonly own: readonly (readonly [OwnClassKind, string])[];
}

function ownClassesOf(project: Project, role: KubeletRole, { rack, group }: NewNode): Copy['own'] {
  const names = {
    racks: rack,
    rack_controls: rackControlsOf(project, role, rack ?? null),
    groups: group,
    nodes: null,
  };
  return ownClassKinds.flatMap((kind) => (names[kind] ? [[kind, names[kind]]] : []));
}

function declare(
  draft: Draft,
  project: Project,
  like: Declaration,
  entry: WrittenEntry,
  keyLike: string,
  copies: Copy[],
): void {
  const append = entryAppender(draft, project, like);
  for (const { node, number, params, renamed, own } of copies) {
    const value: WrittenEntry = new Map(entriesOf(mapTexts(entry, (text) => replacePrefixes(text, renamed))));
    value.set('params', params);
    if (prefixesUsedBy(entry.get('name')).length === 0) value.set('name', node.hostname);
    const listed = own.map(([kind, name]) => declaredClass(project, kind, name));
    if (listed.length > 0) value.set('classes', [...textsOf(value.get('classes')), ...listed]);
    const key = renumber(keyLike, number);
    // A shared layer declares this key, and the cluster had emptied it.
    const isEmptied = dig(project.master?.parameters, ...declarationsPath, key) !== undefined;
    if (isEmptied)
      draft.edit(masterFile(project), { set: ['parameters', ...declarationsPath, `~${key}`], value });
    else append(key, value);
  }
}

function copyNodeFile(
  draft: Draft,
  project: Project,
  like: ClusterNode,
  classes: readonly string[],
  { node, params, own }: Copy,
): void {
  const file = fileBeside(like, node.hostname);
  if (draft.text(file) !== undefined) throw new Refusal(`${file} exists already.`, { file, line: 1 });
  const listed = own.map(([kind, name]) => ownClass(requireCluster(project), kind, name));
  draft.write(file, draft.text(like.file) ?? '');
  draft.edit(
    file,
    { set: ['classes'], value: [...classes, ...listed] },
    { set: ['parameters', '_param'], value: params },
    { set: identityPath('name'), value: node.hostname },
  );
}

/** Where the parameters of a cluster's first compute nodes go. */
function firstComputeFile(project: Project): string {
  const usual = `${clusterFolder(requireCluster(project))}kubernetes/compute_nodes.yml`;
  if (!project.master) return requireClusterFile(project);
  return project.master.mergeOrder.includes(usual) ? usual : masterFile(project);
}

function copyTemplate(
  draft: Draft,
  project: EditableProject,
  role: KubeletRole,
  nodes: readonly NewNode[],
): void {
  const template = templateNode(project, role);
  const isFirst = template.role !== role;
  const { master } = project;
  const like = project.declarations.byHostname.get(template.hostname);
  if (like?.repeat && !isFirst && extendRepeat(draft, project, like.repeat.key, nodes)) return;

  const adapt = (name: string): string => (isFirst ? name.replace('control', 'compute') : name);
  const index = new NodePrefixes(project);
  const content = project.contentOf(template);
  const entry = like && master && writtenEntry(project, master, like);
  const inEntry = prefixesUsedBy(entry ?? content.params);
  const prefixes = index
    .of(template)
    .filter((prefix) => !isFirst || (inEntry.includes(prefix) && adapt(prefix) !== prefix));
  const copyParams = paramCopier(draft, project, template, {
    prefixes,
    index,
    onlyFile: isFirst ? firstComputeFile(project) : undefined,
  });

  const keyLike = like?.repeat ? `kubernetes_${role}_node01` : adapt(like?.keys[0] ?? '');
  const likeKeys = entriesOf(dig(master?.parameters, ...declarationsPath)).flatMap(([key, value]) =>
    entriesOf(value).length > 0 && renumber(keyLike, trailingNumber(key) ?? 0) === key ? key : [],
  );
  const numbered = [...likeKeys, ...realNodes(project, role).map((node) => index.of(node)[0])];
  const nextNumber = numberSource(new Set(numbered.map(trailingNumber)));
  const nextPriority = prioritySource(project, role);
  const written = (entry ? entry.get('params') : content.params) ?? null;
  const copies = nodes.map((node): Copy => {
    const number = nextNumber(node.hostname);
    const renamed = new Map(prefixes.map((prefix) => [prefix, renumber(adapt(prefix), number)]));
    copyParams(node, number, renamed);
    const params = withAddresses(
      mapTexts(written, (text) => replacePrefixes(text, renamed)),
      node,
      [...renamed.values()],
    );
    if (isFirst) params.delete(priorityParam);
    if (params.has(priorityParam)) params.set(priorityParam, nextPriority());
    return { node, number, renamed, params, own: ownClassesOf(project, role, node) };
  });

  const own = entry ? textsOf(entry.get('classes')) : sharedClasses(content.classes);
  // An entry may name the cluster by a parameter, which the new class then does too.
  const control =
    (entry && own.find((name) => name.endsWith(roleClasses.control))) ??
    `cluster.${project.cluster ?? ''}.${roleClasses.control}`;
  const classes = isFirst ? [control.replace(/control$/, 'compute')] : own;
  if (like && entry)
    declare(draft, project, like, isFirst ? entry.set('classes', classes) : entry, keyLike, copies);
  else for (const copy of copies) copyNodeFile(draft, project, template, classes, copy);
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
  if (role === 'control') {
    project.target.followControlNodes(draft, { kind: 'add', hostnames, isRunning });
    followControlSegments(draft);
  }
  return `Add ${namesOrCount(hostnames)}`;
};
