import { originChain } from '../../reclass/origin';
import { textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { clusterSources, nodeFileSources, requireFile, setAt, walk } from '../nodes/sources';
import { moveFile, renamedFile } from '../nodes/sync-node-files';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import { domainProblem } from './names';

export function domainOf(project: Project): string | undefined {
  const node = project.sampleNode({ kind: 'cluster' });
  const pillar = (project.master ?? (node && project.resolve(node.name)))?.parameters;
  return textOf(dig(pillar, '_param', 'cluster_domain'));
}

/** Replaces a domain where it ends a name. */
function replaceDomain(text: string, from: string, to: string): string {
  return text.replace(
    new RegExp(`(?<![\\w-])${from.replace(/\W/g, '\\$&')}(?![\\w-]|\\.\\w)`, 'g'),
    () => to,
  );
}

// Kubernetes' own DNS domain is another thing, even where it is spelt the same.
const kubernetesDomain = /kubernetes_cluster_domain|^kubernetes:/;

/** Follows the domain wherever the cluster spells it out instead of referring to it. */
export function respellDomain(draft: Draft, old: string, domain: string): void {
  const { project } = draft;
  for (const { file, parameters } of [
    ...clusterSources(project).filter(({ file }) => !file.endsWith('/overrides.yml')),
    ...nodeFileSources(project),
  ]) {
    walk(parameters, [], (value, path) => {
      if (typeof value !== 'string' || kubernetesDomain.test(path.join(':'))) return;
      // A domain of one label is also an ordinary word, such as `local`.
      const mayBeIt = old.includes('.') || /domain|search/.test(path.join());
      const changed = mayBeIt ? replaceDomain(value, old, domain) : value;
      if (changed !== value) draft.edit(file, { set: ['parameters', ...path], value: changed });
    });
  }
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
