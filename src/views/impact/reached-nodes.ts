import { clusterFolder, clusterOfFile } from '../../project/class-names';
import type { Project } from '../../project/project';
import { openProject } from '../../targets/all-targets';

/** Whether a cluster's classes name those of one of the others, outright or through `cluster_name`. */
function borrows({ model }: Project, cluster: string, others: readonly string[]): boolean {
  const folder = clusterFolder(cluster);
  for (const [file, text] of model.files) {
    if (!file.startsWith(folder)) continue;
    for (const [, name = ''] of text.matchAll(/\bcluster(?:\.|_name: +["']?)([\w-]+)/g))
      if (others.includes(name)) return true;
  }
  return false;
}

/** The clusters whose nodes an edit of these files may reach, and last the one that is shown. */
export function reachedClusters(before: Project, after: Project, files: readonly string[]): string[] {
  const all = [...new Set([...after.clusters, ...before.clusters])];
  if (all.length < 2) return all;
  const edited = [...new Set(files.flatMap((file) => clusterOfFile(file) ?? []))];
  const isShared = files.some(
    (file) => /^(classes\/|reclass-config\.yml$)/.test(file) && !clusterOfFile(file),
  );
  const further = all.filter((name) => isShared || borrows(after, name, edited));
  return [...new Set([...edited, ...further, after.cluster ?? []].flat())];
}

/**
 * Every node that has a file, and the derived nodes of these clusters, each with the project that
 * resolves it. It yields after each cluster.
 */
export function* nodesOf(
  project: Project,
  clusters: readonly string[],
): Generator<{ done: number; total: number }, Map<string, Project>> {
  const nodes = new Map<string, Project>();
  for (const [done, cluster] of clusters.entries()) {
    if (!project.clusters.includes(cluster)) continue;
    const each = cluster === project.cluster ? project : openProject({ ...project.model, cluster });
    for (const { name } of each.nodes) if (!nodes.has(name)) nodes.set(name, each);
    if (clusters.length > 1) yield { done, total: clusters.length };
  }
  for (const name of project.inventory.nodeNames) {
    const hasFile = (project.findNode(name)?.source ?? 'file') === 'file';
    if (hasFile && !nodes.has(name)) nodes.set(name, project);
  }
  return nodes;
}
