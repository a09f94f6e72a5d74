import { isInSharedLayer } from '../../project/class-names';
import type { Project } from '../../project/project';
import { declarationsPath } from '../../project/storage/declarations';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf } from '../../yaml/plain';
import { dig, isList, type Path } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { namesOrCount } from '../names';
import { Refusal } from '../outcome';
import {
  clusterSources,
  masterFile,
  paramsUsedBy,
  placeIn,
  requireNode,
  samplePillar,
  type Source,
  sourceOf,
  walk,
} from '../sources';
import { realNodes } from './allocate';
import { attachmentFinder } from './attachments';
import { isRequiredSeat, NodePrefixes, type PrefixedParam, prefixesUsedBy } from './node-prefixes';
import { findScopeFile } from './scope-file';
import { splitRepeats } from './split-repeat';

/** For each of the parameters that something else still refers to, one place that does. */
function findUses(
  sources: readonly Source[],
  names: ReadonlySet<string>,
): Map<string, { file: string; path: Path }> {
  const uses = new Map<string, { file: string; path: Path }>();
  const usedByOwn = new Map<string, string[]>();
  for (const { file, parameters } of sources) {
    const isShared = isInSharedLayer(file);
    walk(parameters, [], (value, path) => {
      if (typeof value !== 'string') return;
      const owner = String(path[1]);
      const used = paramsUsedBy(value).filter((name) => names.has(name));
      if (!isShared && path[0] === '_param' && names.has(owner)) usedByOwn.set(owner, used);
      else for (const name of used) uses.set(name, { file, path: ['parameters', ...path] });
    });
  }
  // A parameter that stays keeps those that it refers to. A Map's loop reaches what is added to it.
  for (const [name, use] of uses)
    for (const each of usedByOwn.get(name) ?? []) if (!uses.has(each)) uses.set(each, use);
  return uses;
}

/** Removes the parameters of nodes that are gone, but for those without which the model would not resolve. */
function removeParams(draft: Draft, params: readonly PrefixedParam[]): void {
  const { project } = draft;
  const names = new Set(params.map(({ name }) => name).filter((name) => !isRequiredSeat(name)));
  const own = clusterSources(project);
  const merged = (['master', 'control', 'compute'] as const).flatMap(
    (role) => samplePillar(project, role)?.mergeOrder ?? [],
  );
  const shared = [...new Set(merged)].filter(isInSharedLayer);
  const uses = findUses([...shared.map((file) => sourceOf(project, file)), ...own], names);

  for (const { file, parameters } of own) {
    for (const [name] of entriesOf(dig(parameters, '_param'))) {
      if (names.has(name) && !uses.has(name)) draft.edit(file, { remove: ['parameters', '_param', name] });
    }
  }
  for (const [name, { file, path }] of uses) {
    if (!project.isEditable(file)) continue;
    const place = placeIn(project, file, path);
    draft.note(
      `${path.slice(1).join(':')} still refers to ${name}, which belonged to a removed node. Point it at another.`,
      place,
    );
  }
}

function removeDeclarations(draft: Draft, project: Project, nodes: readonly ClusterNode[]): void {
  const keys = new Set(
    nodes.flatMap((node) => project.declarations.byHostname.get(node.hostname)?.keys ?? []),
  );
  const inSharedLayer = new Set<string>();
  for (const file of project.master?.mergeOrder ?? []) {
    for (const [written] of entriesOf(dig(sourceOf(project, file).parameters, ...declarationsPath))) {
      const key = written.replace(/^~/, '');
      if (!keys.has(key)) continue;
      if (project.isEditable(file))
        draft.edit(file, { remove: ['parameters', ...declarationsPath, written] });
      else inSharedLayer.add(key);
    }
  }
  for (const key of inSharedLayer) {
    const comment = 'The system layer declares this node. The Salt master skips an entry without a name.';
    draft.edit(masterFile(project), {
      set: ['parameters', ...declarationsPath, `~${key}`],
      value: new Map(),
      comment,
    });
  }
}

/** Takes the nodes out of any other list that names them, such as Virtlet's hosts. */
function removeListItems(draft: Draft, prefixes: ReadonlySet<string>): void {
  for (const { file, parameters } of clusterSources(draft.project)) {
    walk(parameters, ['parameters'], (value, path) => {
      if (!isList(value)) return true;
      const kept = value.filter((item) => {
        const used = prefixesUsedBy(item);
        return used.length === 0 || !used.every((prefix) => prefixes.has(prefix));
      });
      if (kept.length < value.length) draft.edit(file, { set: path, value: kept });
      return false;
    });
  }
}

/** Removes nodes with all that is theirs alone: declarations, files, parameters, host entries and overrides. */
export const removeNodes: Change<{ readonly nodes: readonly string[] }> = (draft, { nodes: names }) => {
  const hostnames = [...new Set(names.map((name) => requireNode(draft.project, name).hostname))];
  splitRepeats(draft, hostnames);
  const { project } = draft;
  const nodes = hostnames.map((hostname) => requireNode(project, hostname));
  const control = nodes.filter((node) => node.role === 'control');
  if (nodes.some((node) => node.role === 'master')) throw new Refusal('The Salt master cannot be removed.');
  if (control.length > 0 && control.length === realNodes(project, 'control').length) {
    throw new Refusal('A cluster needs at least one control node. Add another first.');
  }

  const index = new NodePrefixes(project, nodes.length === 1 ? nodes[0] : undefined);
  const attachmentsOf = attachmentFinder(project);
  const allPrefixes = new Set<string>();
  for (const node of nodes) {
    const prefixes = index.of(node);
    for (const prefix of prefixes) allPrefixes.add(prefix);
    for (const { file, parent, key } of attachmentsOf(node.hostname, prefixes))
      draft.edit(file, { remove: [...parent, key] });
    const ownFile = findScopeFile(project, { kind: 'node', node: node.name });
    if (ownFile !== undefined) draft.delete(ownFile);
    if (node.source === 'file') draft.delete(node.file);
  }
  removeDeclarations(draft, project, nodes);
  if (control.length > 0) project.target.followControlNodes(draft, { kind: 'remove' });
  removeListItems(draft, allPrefixes);
  removeParams(
    draft,
    [...allPrefixes].flatMap((prefix) => index.paramsOf(prefix)),
  );
  return `Remove ${namesOrCount(hostnames)}`;
};
