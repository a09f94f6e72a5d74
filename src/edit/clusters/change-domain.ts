import { textsOf } from '../../project/storage/declarations';
import type { Project } from '../../project/project';
import { originChain } from '../../reclass/origin';
import { entriesOf, textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { clusterSources, nodeFileSources, requireFile, setAt, walk } from '../sources';
import { moveFile, renamedFile } from '../nodes/sync-node-files';
import { Refusal } from '../outcome';
import { domainProblem } from './names';

export function domainOf(project: Project): string | undefined {
  const node = project.sampleNode({ kind: 'cluster' });
  const pillar = (project.master ?? (node && project.resolve(node.name)))?.parameters;
  return textOf(dig(pillar, '_param', 'cluster_domain'));
}

/** The names that the cluster gives out under its domain: those of its nodes and its virtual addresses. */
function ownNames(project: Project): Set<string | undefined> {
  const pillar = project.master?.parameters;
  const hosts = entriesOf(dig(pillar, 'linux', 'network', 'host'));
  return new Set([
    ...project.nodes.map(({ hostname }) => hostname),
    ...entriesOf(dig(pillar, '_param')).map(([key, value]) =>
      key.endsWith('hostname') ? textOf(value) : '',
    ),
    ...hosts.flatMap(([, host]) => textsOf(dig(host, 'names'))),
  ]);
}

// Kubernetes' own DNS domain is another thing, even where it is spelt the same.
const kubernetesDomain = /kubernetes_cluster_domain|^kubernetes:/;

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
  for (const { file, parameters } of [
    ...clusterSources(project).filter(({ file }) => !file.endsWith('/overrides.yml')),
    ...nodeFileSources(project),
  ]) {
    walk(parameters, [], (value, path) => {
      if (typeof value !== 'string' || kubernetesDomain.test(path.join(':'))) return;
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

/** Changes the nodes' domain where it is defined and wherever it is spelt out again. Node files follow. */
export const changeDomain: Change<{ readonly domain: string }> = (draft, { domain }) => {
  const { project } = draft;
  const label = `Change the domain to ${domain}`;
  const problem = domainProblem(domain);
  if (problem) throw new Refusal(problem);
  const old = domainOf(project);
  const sample = project.master ?? project.resolve(project.nodes[0]?.name ?? '');
  const origin = originChain(project.inventory, sample, ['_param', 'cluster_domain']).at(-1);
  if (old === undefined || !origin)
    throw new Refusal('This model has no cluster_domain parameter to change.');
  if (old === domain) return label;

  respellDomain(draft, old, domain);
  setAt(draft, project, origin, domain, () =>
    requireFile(project.clusterFile, 'class that all its nodes include'),
  );
  for (const node of project.nodes) {
    if (node.source !== 'file' || !node.name.endsWith(`.${old}`)) continue;
    const hostname = node.name.slice(0, -old.length - 1);
    const name = `${hostname}.${domain}`;
    const clash = project.inventory.nodeFile(name);
    if (clash) throw new Refusal(`There is a node named ${name} already.`, { file: clash, line: 1 });
    if (!project.declarations.byHostname.has(node.hostname))
      moveFile(draft, node.file, renamedFile(node.file, { hostname, domain }));
  }
  return label;
};
