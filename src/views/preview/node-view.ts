import type { Project } from '../../project/project';
import type { Fault } from '../../reclass/resolved-node';
import type { ClusterNode, Role, Scope } from '../../spec/cluster-node';
import { maskSecrets } from '../../spec/preview';
import { targetOf } from '../../targets/all-targets';
import type { ViewChoices } from '../../targets/offered-view';
import type { Path } from '../../yaml/value';
import { pillarLines } from './pillar-text';
import { classesContent, pillarContent, previewContent, type ViewContent } from './view-content';

export interface ViewRequest {
  /** Failing this the scope's node is shown, and failing that the role's. */
  readonly node?: string;
  readonly scope?: Scope;
  readonly role?: Role;
  /** The first of these that the node has is shown. One that ends in `/` stands for any file in it. */
  readonly views: readonly string[];
  /** The part of the pillar to open at. */
  readonly focus?: Path;
  readonly revealSecrets?: boolean;
  readonly choices?: ViewChoices;
}

export interface NodeView {
  readonly node: ClusterNode;
  /** A node worth comparing it with. */
  readonly neighbour: string;
  /** `pillar`, `classes`, or one that the target offers, such as a rendered file's path. */
  readonly name: string;
  /** All the views that this node has. */
  readonly names: readonly string[];
  /** The text of each rendered file among the views that were asked for. */
  readonly candidates: ReadonlyMap<string, string>;
  /** Undefined where the node has no such view. */
  readonly content: ViewContent | undefined;
  readonly faults: readonly Fault[];
  /** The layers whose bundled stand-ins the node rests on. */
  readonly standIns: readonly string[];
}

function chooseNode(
  project: Project,
  { node, scope, role = 'control' }: ViewRequest,
): ClusterNode | undefined {
  return (
    (node === undefined ? undefined : project.findNode(node)) ??
    (scope && scope.kind !== 'cluster' ? project.sampleNode(scope) : undefined) ??
    project.sampleNode(role) ??
    project.sampleNode({ kind: 'cluster' })
  );
}

/** One view of one node. It resolves no other node, so its cost does not grow with the cluster. */
export function nodeView(project: Project, request: ViewRequest): NodeView | null {
  const node = chooseNode(project, request);
  if (!node) return null;
  const resolved = project.resolve(node.name);
  const offered = targetOf(project).views(resolved.parameters, request.choices ?? {}, project);
  const names = ['pillar', 'classes', ...offered.keys()];
  const wanted = request.views.flatMap((view) =>
    view === 'file'
      ? view
      : names.filter((each) => (view.endsWith('/') ? each.startsWith(view) : each === view)),
  );
  const [name = request.views[0] ?? 'pillar'] = wanted;
  const previews = new Map(wanted.map((each) => [each, offered.get(each)?.()]));
  const candidates = [...previews].flatMap(([each, preview]) =>
    preview ? [[each, maskSecrets(preview)] as const] : [],
  );
  function content(): ViewContent | undefined {
    const { revealSecrets = false, focus } = request;
    if (name === 'pillar') return pillarContent(resolved, revealSecrets, focus);
    if (name === 'classes') return classesContent(resolved);
    const preview = previews.get(name);
    return preview && previewContent(preview, resolved.parameters, revealSecrets);
  }
  const isOther = (other: ClusterNode): boolean => other.name !== node.name;
  const neighbour =
    project.nodes.find((other) => isOther(other) && other.role === node.role) ??
    project.nodes.findLast(isOther) ??
    node;
  return {
    node,
    neighbour: neighbour.name,
    name,
    names,
    candidates: new Map(candidates),
    content: content(),
    faults: resolved.faults,
    standIns: project.isApproximate(node.name) ? project.missingLayers : [],
  };
}

/** The key on a line of a node's `pillar` view. */
export function pillarPathAt(
  project: Project,
  { node, line }: { node: string; line: number },
): Path | undefined {
  const path = pillarLines(project.resolve(node).parameters)[line - 1]?.path;
  return path?.length ? path : undefined;
}
