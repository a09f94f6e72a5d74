import { clusterFolder, clusterOfFile } from '../project/class-names';
import type { Project } from '../project/project';
import { absoluteClassName } from '../reclass/entity';
import { findReferences } from '../reclass/references';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { ClusterNode } from '../spec/cluster-node';
import { positionAt } from '../yaml/locate';
import { parseYaml } from '../yaml/parse';
import { fromPlain, textOf } from '../yaml/plain';
import type { Range } from '../yaml/source';
import { dig, isList, type Path, type Value } from '../yaml/value';
import { type Mention, mentionsIn } from '../project/mentions';
import type { Span } from './secret-spans';

/** Lines and columns count from 1. */
export interface Caret {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The node on which references are resolved; by default one that includes the file. */
  readonly node?: string;
  readonly revealSecrets?: boolean;
}

export type Named = { readonly span: Span } & (
  | { readonly kind: 'class'; readonly name: string }
  | { readonly kind: 'reference' | 'key'; readonly path: Path }
);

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

/** A range that runs over several lines keeps its first. */
export function spanOf(text: string, { start, end }: Range): Span {
  const { line, column } = positionAt(text, start);
  return { line, column, endColumn: column + text.slice(start, end).search(/[\r\n]|$/) };
}

export function symbolOf(project: Project, file: string, mention: Mention, pillar: Value | undefined): Named {
  const span = spanOf(project.inventory.files.get(file) ?? '', mention);
  switch (mention.kind) {
    case 'key':
      return { kind: 'key', span, path: mention.path };
    case 'reference':
      return { kind: 'reference', span, path: referencePath(mention.name, pillar) };
    case 'class':
      return {
        kind: 'class',
        span,
        name: absoluteClassName(
          expandClassName(
            mention.name,
            (/[$<]/.test(mention.name) && foreignPillar(project, file)) || pillar,
          ),
          project.inventory.classNameOf(file) ?? '',
        ),
      };
  }
}

/** What the caret is on. Inside a `${…}` that is the innermost reference. */
export function symbolAt(project: Project, caret: Caret): Named | undefined {
  const text = project.inventory.files.get(caret.file) ?? '';
  const mention = mentionsIn(text).find((each) => {
    const { line, column, endColumn } = spanOf(text, each);
    return line === caret.line && column <= caret.column && caret.column <= endColumn;
  });
  return mention && symbolOf(project, caret.file, mention, resolvedFor(project, caret)?.parameters);
}
