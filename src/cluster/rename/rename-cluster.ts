import { originChain } from '../../reclass/origin';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { requireCluster } from '../nodes/node-classes';
import { renamedFile } from '../nodes/sync-node-files';
import { clusterFolder } from '../open/class-names';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import { regenerateSecrets } from '../secrets/regenerate-secrets';
import { domainOf, respellDomain } from './change-domain';
import { clusterNameProblem, domainProblem } from './names';

function requireFreeName(project: Project, name: string): void {
  const isTaken = project.clusters.includes(name) || project.inventory.classFile(`cluster.${name}`);
  const problem = isTaken ? `There is a cluster named ${name} already.` : clusterNameProblem(name);
  if (problem) throw new Refusal(problem);
}

/** Text rather than values, so that classes which are commented out follow too. */
function renameClasses(text: string, from: string, to: string): string {
  return text.replace(
    new RegExp(`(?<![\\w.-])(?<!: +)cluster\\.${from.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g'),
    `cluster.${to}`,
  );
}

/** The README's title, and the paths in it that lead into the cluster's folder. */
function followInReadme(draft: Draft, from: string, to: string): void {
  const text = draft.text('README.md');
  if (text === undefined) return;
  const titled = text.replace(/^# (.+)/, (title, name) => (name === from ? `# ${to}` : title));
  draft.write('README.md', titled.replaceAll(clusterFolder(from), clusterFolder(to)));
}

/** Puts the cluster's folder under another name, and returns where each of its files went. */
function copyFolder(
  draft: Draft,
  project: Project,
  name: string,
  rewrite: (text: string) => string,
): Map<string, string> {
  const folder = clusterFolder(requireCluster(project));
  const copies = new Map<string, string>();
  for (const [file, text] of project.model.files) {
    if (!file.startsWith(folder)) continue;
    const copy = clusterFolder(name) + file.slice(folder.length);
    draft.write(copy, file.endsWith('.yml') ? rewrite(text) : text);
    copies.set(file, copy);
  }
  return copies;
}

/** Sets a parameter in the copy of the file that defines it. */
function setParam(
  draft: Draft,
  project: Project,
  copies: ReadonlyMap<string, string>,
  name: string,
  value: string,
): void {
  const node = project.master ?? project.resolve(project.nodes[0]?.name ?? '');
  if (dig(node.parameters, '_param', name) === undefined) return;
  const origin = originChain(project.inventory, node, ['_param', name]).at(-1);
  // A made-up Salt master takes the name from the folder.
  if (origin?.file === node.file && !project.model.files.has(node.file)) return;
  const file = origin && copies.get(origin.file);
  if (!origin || file === undefined) {
    throw new Refusal(
      `${name} is set outside the cluster’s folder, where other clusters may rely on it. Move it into the folder first.`,
      origin && { file: origin.file, line: origin.line },
    );
  }
  draft.edit(file, { set: origin.sourcePath, value });
}

/** Renames the cluster's folder, and its classes wherever they are named. */
export const renameCluster: Change<{ readonly name: string; readonly freshSecrets?: boolean }> = (
  draft,
  { name, freshSecrets },
) => {
  const { project } = draft;
  const old = requireCluster(project);
  const label = `Rename ${old} to ${name}`;
  if (name === old) return label;
  requireFreeName(project, name);
  const copies = copyFolder(draft, project, name, (text) => renameClasses(text, old, name));
  for (const [file, text] of project.model.files) {
    if (copies.has(file)) draft.delete(file);
    else if (file.endsWith('.yml') && project.isEditable(file))
      draft.write(file, renameClasses(text, old, name));
  }
  followInReadme(draft, old, name);
  setParam(draft, project, copies, 'cluster_name', name);
  draft.showCluster(name);
  // A domain made from the cluster's name would rename every node.
  const domain = domainOf(project);
  if (domain !== undefined && domainOf(draft.project) !== domain)
    setParam(draft, project, copies, 'cluster_domain', domain);
  if (freshSecrets) regenerateSecrets(draft, { cluster: name });
  return label;
};

/** Copies the cluster and its node files under another name and domain, with fresh secrets. */
export const cloneCluster: Change<{ readonly name: string; readonly domain: string }> = (
  draft,
  { name, domain },
) => {
  const { project } = draft;
  const old = requireCluster(project);
  const oldDomain = domainOf(project);
  requireFreeName(project, name);
  const problem =
    domain === oldDomain
      ? 'Type another domain: nodes are told apart by their full names.'
      : domainProblem(domain);
  if (problem) throw new Refusal(problem);

  const rewrite = (text: string): string => renameClasses(text, old, name);
  const copies = copyFolder(draft, project, name, rewrite);
  setParam(draft, project, copies, 'cluster_name', name);
  setParam(draft, project, copies, 'cluster_domain', domain);
  for (const node of project.nodes.filter(({ source }) => source === 'file')) {
    const clash = project.inventory.nodeFile(`${node.hostname}.${domain}`);
    if (clash)
      throw new Refusal(`There is a node named ${node.hostname}.${domain} already.`, {
        file: clash,
        line: 1,
      });
    const file = renamedFile(node.file, { hostname: node.hostname, domain });
    draft.write(file, rewrite(draft.text(node.file) ?? ''));
    draft.edit(file, { set: ['parameters', 'linux', 'system', 'domain'], value: domain });
  }
  draft.showCluster(name);
  if (oldDomain !== undefined) respellDomain(draft, oldDomain, domain);
  regenerateSecrets(draft, { cluster: name });
  draft.note(`${name} has the addresses of ${old}. Move its networks if the two are to run side by side.`);
  return `Clone ${old} as ${name}`;
};
