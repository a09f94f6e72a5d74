// The node and the pillar with which the names in a file are resolved.
import { findReferences } from '../reclass/references';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { ClusterNode } from '../spec/cluster-node';
import { parseYaml } from '../yaml/parse';
import { fromPlain, textOf } from '../yaml/plain';
import { dig, isList, type Path, type Value } from '../yaml/value';
import { clusterFolder, clusterOfFile } from './class-names';
import type { Project } from './project';

/** The chosen node, or else one whose pillar the file is part of. */
export function nodeForFile(
  project: Project,
  { file, node }: { file?: string; node?: string },
): ClusterNode | undefined {
  const known =
    (node === undefined ? undefined : project.findNode(node)) ??
    project.nodes.find((each) => each.file === file);
  if (known || file === undefined) return known ?? project.sampleNode({ kind: 'cluster' });
  const includes = (each?: ClusterNode): boolean =>
    !!each && project.resolve(each.name).mergeOrder.includes(file);
  const samples = (['control', 'compute', 'master'] as const).map((role) => project.sampleNode(role));
  const className = project.inventory.classNameOf(file) ?? '';
  return (
    samples.find(includes) ??
    project.nodes.find((each) => project.contentOf(each).classes.includes(className)) ??
    project.sampleNode({ kind: 'cluster' })
  );
}

export function resolvedFor(project: Project, at: { file: string; node?: string }): ResolvedNode | undefined {
  const node = nodeForFile(project, at);
  return node && project.resolve(node.name);
}

/** With each `${…}` in it replaced by its value, where the pillar has one. */
function expand(text: string, pillar: Value | undefined): string {
  const outermost = findReferences(text).filter(
    (each, _, all) => !all.some((other) => other.start < each.start && each.end < other.end),
  );
  return outermost.reduceRight((result, { start, end, name }) => {
    const value = textOf(dig(pillar, ...referencePath(name, pillar)));
    return value === undefined ? result : result.slice(0, start) + value + result.slice(end);
  }, text);
}

/** A class name with its references resolved. In a `class_mapping` rule it may name the node's cluster. */
export function expandClassName(written: string, pillar: Value | undefined): string {
  return expand(written.replaceAll('<<node_cluster>>', '${_param:cluster_name}'), pillar);
}

/**
 * What the class names in a file of another cluster than the one shown are resolved with: that cluster's
 * own `cluster_name`. Undefined for any other file.
 */
export function foreignPillar(project: Project, file: string): Value | undefined {
  const cluster = clusterOfFile(file);
  if (cluster === undefined || cluster === project.cluster) return undefined;
  const folder = clusterFolder(cluster);
  const names = [...project.model.files]
    .filter(([path, text]) => path.startsWith(folder) && text.includes('cluster_name:'))
    .map(([, text]) => textOf(dig(parseYaml(text).value, 'parameters', '_param', 'cluster_name')));
  return fromPlain({ _param: { cluster_name: names.find(Boolean) ?? cluster } });
}

/** The pillar path that the inside of a `${…}` names. */
export function referencePath(name: string, pillar: Value | undefined): Path {
  const path: (string | number)[] = [];
  for (const step of expand(name, pillar).split(':')) {
    path.push(/^\d+$/.test(step) && isList(dig(pillar, ...path)) ? Number(step) : step);
  }
  return path;
}
