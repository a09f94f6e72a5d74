import { fullNameOf, type NodeContent } from '../../project/node-file';
import type { Project } from '../../project/project';
import { entriesOf, textOf, textsOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { domainProblem } from '../names';
import { moveFile, renamedFile } from '../nodes/sync-node-files';
import { Refusal, refuseIf } from '../outcome';
import { definitionOf, ownSources, requireClusterFile, setAt, walk, widestPillar } from '../sources';
import type { EditableProject } from '../target';

export function domainOf(project: Project): string | undefined {
  const node = project.sampleNode({ kind: 'cluster' });
  const pillar = widestPillar(project)?.parameters;
  return (
    textOf(dig(pillar, '_param', 'cluster_domain')) ?? ((node && project.contentOf(node).domain) || undefined)
  );
}

/** The names that the cluster gives out under its domain: those of its nodes and its virtual addresses. */
function ownNames(project: EditableProject): Set<string | undefined> {
  const pillar = widestPillar(project)?.parameters;
  const hosts = entriesOf(dig(pillar, ...project.target.hostEntriesPath));
  return new Set([
    ...project.nodes.map(({ hostname }) => hostname),
    ...entriesOf(dig(pillar, '_param')).map(([key, value]) =>
      key.endsWith('hostname') ? textOf(value) : '',
    ),
    ...hosts.flatMap(([, host]) => textsOf(dig(host, 'names'))),
  ]);
}

/** Follows the domain wherever the cluster spells it out instead of referring to it. */
export function respellDomain(draft: Draft, old: string, domain: string): void {
  const { project } = draft;
  const own = ownNames(project);
  const left = new Set<string>();
  const names = new RegExp(
    `(?<![\\w-])((?:[\\w-]+\\.){0,8})${old.replace(/\W/g, '\\$&')}(?![\\w-]|\\.\\w)`,
    'g',
  );
  const respelt = (name: string, host: string): string => {
    // The new domain may end in the old one.
    if (domain.length > old.length && `.${name}`.endsWith(`.${domain}`)) return name;
    if (host === '' || own.has(host.slice(0, -1))) return host + domain;
    left.add(name);
    return name;
  };
  for (const { file, parameters } of ownSources(project)) {
    if (file.endsWith('/overrides.yml')) continue;
    walk(parameters, [], (value, path) => {
      // Kubernetes' own DNS domain is another thing, even where it is spelt the same.
      if (typeof value !== 'string' || project.target.innerKeys.domain.test(path.join(':'))) return;
      // A domain of one label is also an ordinary word, such as `local`.
      const mayBeIt = old.includes('.') || /domain|search/.test(path.join());
      const changed = mayBeIt && value.includes(old) ? value.replace(names, respelt) : value;
      if (changed !== value) draft.edit(file, { set: ['parameters', ...path], value: changed });
    });
  }
  if (left.size > 0)
    draft.note(
      `These names stay under ${old}, since they are no hosts of this cluster: ${[...left].join(', ')}.`,
    );
}

/** Where a node's file belongs under a name that no node has yet. */
export function freeNodeFile(
  project: Project,
  file: string,
  node: Pick<NodeContent, 'hostname' | 'domain'>,
): string {
  const clash = project.inventory.nodeFile(fullNameOf(node));
  if (clash)
    throw new Refusal(`There is a node named ${fullNameOf(node)} already.`, { file: clash, line: 1 });
  return renamedFile(file, node);
}

/** Changes the nodes' domain where it is defined and wherever it is spelt out again. Node files follow. */
export const changeDomain: Change<{ readonly domain: string }> = (draft, { domain }) => {
  const { project } = draft;
  const label = `Change the domain to ${domain}`;
  refuseIf(domainProblem(domain));
  const old = domainOf(project);
  if (old === undefined) throw new Refusal('This model has no cluster_domain parameter to change.');
  if (old === domain) return label;

  respellDomain(draft, old, domain);
  const origin = definitionOf(project, 'cluster_domain');
  if (origin) setAt(draft, project, origin, domain, () => requireClusterFile(project));
  for (const node of project.nodes) {
    if (node.source !== 'file' || !node.name.endsWith(`.${old}`)) continue;
    const hostname = node.name.slice(0, -old.length - 1);
    const file = freeNodeFile(project, node.file, { hostname, domain });
    if (!project.declarations.byHostname.has(node.hostname)) moveFile(draft, node.file, file);
  }
  project.target.followControlNodes(draft, { kind: 'update' });
  return label;
};
