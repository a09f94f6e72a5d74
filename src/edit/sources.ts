import type { Address } from '../net/address';
import { clusterFolder } from '../project/class-names';
import type { Project } from '../project/project';
import type { Place } from '../reclass/files';
import { type Origin, originChain } from '../reclass/origin';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { ClusterNode, Role } from '../spec/cluster-node';
import { locate, positionAt } from '../yaml/locate';
import { entriesOf } from '../yaml/plain';
import { dig, isList, isMapping, type Path, type Value } from '../yaml/value';
import type { Draft } from './draft';
import { Refusal } from './outcome';

/** A class file as it is written, with its references unresolved. */
export interface Source {
  readonly file: string;
  readonly parameters: Value | undefined;
}

export const paramReference = (name: string): string => `\${_param:${name}}`;

export function sourceOf(project: Project, file: string): Source {
  return { file, parameters: dig(project.documentOf(file).value, 'parameters') };
}

/** The user's classes of the cluster shown, and the overrides that the Salt master keeps beside them. */
export function clusterSources(project: Project): Source[] {
  const folder = clusterFolder(project.cluster ?? '');
  return [...project.model.files.keys()]
    .filter(
      (file) =>
        (file.startsWith(folder) && file.endsWith('.yml')) || file === 'classes/cluster/overrides.yml',
    )
    .map((file) => sourceOf(project, file));
}

/** The same, and the node files that no declaration keeps up to date. */
export function ownSources(project: Project): Source[] {
  const nodeFiles = project.nodes
    .filter((node) => node.source === 'file' && !project.declarations.byHostname.has(node.hostname))
    .map((node) => sourceOf(project, node.file));
  return [...clusterSources(project), ...nodeFiles];
}

/** A class under the cluster's `kubernetes/`, such as `init` or `calico/common`. */
export function kubernetesFile({ cluster = '' }: Project, name: string): string {
  return `${clusterFolder(cluster)}kubernetes/${name}.yml`;
}

/** Takes a pillar key out of each of the cluster's classes that sets it. */
export function removeEverywhere(draft: Draft, path: Path): void {
  for (const { file, parameters } of clusterSources(draft.project))
    if (dig(parameters, ...path) !== undefined) draft.edit(file, { remove: ['parameters', ...path] });
}

export function samplePillar(project: Project, role: Role): ResolvedNode | undefined {
  const node = project.sampleNode(role);
  return node && project.resolve(node.name);
}

/** A control node's pillar and a compute node's, as far as the cluster has such nodes. */
export function kubeletPillars(project: Project): ResolvedNode[] {
  return (['control', 'compute'] as const).flatMap((role) => samplePillar(project, role) ?? []);
}

/** The pillar by which the cluster-wide forms go. */
export function clusterSample(project: Project): ResolvedNode | undefined {
  return samplePillar(project, 'control') ?? samplePillar(project, 'compute');
}

/** The pillar that says most of the whole cluster: the Salt master's, where there is one. */
export function widestPillar(project: Project): ResolvedNode | undefined {
  const node = project.sampleNode({ kind: 'cluster' });
  return project.master ?? (node && project.resolve(node.name));
}

/** Where the value of one of the cluster's parameters is spelt out. */
export function definitionOf(project: Project, param: string): Origin | undefined {
  const node = widestPillar(project);
  const isSet = node && dig(node.parameters, '_param', param) !== undefined;
  return isSet ? originChain(project.inventory, node, ['_param', param]).at(-1) : undefined;
}

/** The address that stands for all the control nodes. */
export function apiAddressOf(project: Project): Address | undefined {
  const node = project.sampleNode('control');
  return node && project.specOf(node).api.address?.value;
}

export function placeIn(project: Project, file: string, path: Path): Place {
  const document = project.documentOf(file);
  const found = locate(document, path);
  return { file, ...positionAt(document.text, (found?.key ?? found?.value)?.start ?? 0) };
}

export function originOf(project: Project, node: ResolvedNode, path: Path): Origin | undefined {
  return originChain(project.inventory, node, path)[0];
}

export function placeOf(origin: Place | undefined): Place | undefined {
  return origin && { file: origin.file, line: origin.line };
}

/** What a node's classes write under a path, merged but with the references left in. */
export function writtenAt(project: Project, node: ResolvedNode, path: Path): Value {
  const value = dig(node.parameters, ...path) ?? null;
  if (isList(value)) return value.map((_, index) => writtenAt(project, node, [...path, index]));
  if (!isMapping(value)) return originOf(project, node, path)?.raw ?? value;
  return new Map(entriesOf(value).map(([key]) => [key, writtenAt(project, node, [...path, key])]));
}

/** Visits a value and all that it holds. Returning false leaves out what lies below. */
export function walk(
  value: Value | undefined,
  path: Path,
  visit: (value: Value, path: Path) => unknown,
): void {
  if (value === undefined || visit(value, path) === false) return;
  if (isList(value)) value.forEach((item, index) => walk(item, [...path, index], visit));
  else for (const [key, item] of entriesOf(value)) walk(item, [...path, key], visit);
}

/** A copy with every text, keys included, passed through `rewrite`. */
export function mapTexts(value: Value, rewrite: (text: string) => string): Value {
  if (typeof value === 'string') return rewrite(value);
  if (isList(value)) return value.map((item) => mapTexts(item, rewrite));
  if (!isMapping(value)) return value;
  return new Map(
    [...value].map(([key, item]) => [typeof key === 'string' ? rewrite(key) : key, mapTexts(item, rewrite)]),
  );
}

/** The names of the `_param` values that a value refers to. */
export function paramsUsedBy(value: Value | undefined): string[] {
  const names: string[] = [];
  walk(value, [], (item) => {
    if (typeof item === 'string')
      for (const [, name = ''] of item.matchAll(/\$\{_param:([\w-]+)/g)) names.push(name);
  });
  return names;
}

export function requireFile(file: string | undefined, what: string): string {
  if (file === undefined) throw new Refusal(`This model has no ${what} that the editor may change.`);
  return file;
}

/** The Salt master's class, which has the last word on the declarations. */
export function masterFile(project: Project): string {
  return requireFile(project.roleFile('master'), 'class for the Salt master (infra/config.yml)');
}

/** Sets a value where it is written, or overrides it from `fallback` if that is in a shared layer. */
export function setAt(
  draft: Draft,
  project: Project,
  origin: Origin,
  value: Value,
  fallback: () => string,
): void {
  if (project.isEditable(origin.file)) draft.edit(origin.file, { set: origin.sourcePath, value });
  else draft.edit(fallback(), { set: ['parameters', ...origin.pillarPath], value });
}

/** A node that can be changed. */
export function requireNode(project: Project, name: string): ClusterNode {
  const node = project.findNode(name);
  if (!node) throw new Refusal(`There is no node named ${name}.`);
  if (node.source !== 'example') return node;
  throw new Refusal(
    `${node.hostname} only stands for the machines that register themselves. Change their role, or the class_mapping rule.`,
  );
}

export function requireCluster(project: Project): string {
  if (project.cluster === undefined) throw new Refusal('This model has no cluster under classes/cluster.');
  return project.cluster;
}

export function requireClusterFile(project: Project): string {
  return requireFile(project.clusterFile, 'class that all its nodes include');
}
