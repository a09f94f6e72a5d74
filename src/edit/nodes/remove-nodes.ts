import type { Project } from '../../project/project';
import { declarationsPath } from '../../project/storage/declarations';
import type { ClusterNode } from '../../spec/cluster-node';
import { entriesOf } from '../../yaml/plain';
import { dig, isList } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { namesOrCount } from '../names';
import { Refusal } from '../outcome';
import { clusterSources, masterFile, requireNode, sourceOf, walk } from '../sources';
import { realNodes } from './allocate';
import { attachmentFinder } from './attachments';
import { NodePrefixes, prefixesUsedBy } from './node-prefixes';
import { removeParams } from './remove-params';
import { findScopeFile } from './scope-file';
import { splitRepeats } from './split-repeat';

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
