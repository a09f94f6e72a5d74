import type { Project } from '../../project/project';
import type { Fault, ResolvedNode } from '../../reclass/resolved-node';
import type { ClusterNode, Role, Scope } from '../../spec/cluster-node';
import type { Preview, RenderOptions } from '../../spec/preview';
import { kubeletConfiguration } from '../../targets/salt/render/kubelet/kubelet-configuration';
import { kubeletDefaultsPath } from '../../targets/salt/render/kubelet/kubelet-defaults';
import { targetVersions } from '../../targets/salt/render/kubelet/target-versions';
import { renderNode } from '../../targets/salt/render/render-node';
import { maskSecrets } from '../../targets/salt/render/secrets';
import type { Path } from '../../yaml/value';
import { pillarLines } from './pillar-text';
import { classesContent, detectedFor, pillarContent, previewContent, type ViewContent } from './view-content';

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
  readonly options?: RenderOptions;
  /** The kubelet to write a KubeletConfiguration for; by default the newest. */
  readonly kubelet?: string;
}

export interface NodeView {
  readonly node: ClusterNode;
  /** A node worth comparing it with. */
  readonly neighbour: string;
  /** `pillar`, `classes`, `kubelet-configuration`, `kubelet-flags`, or a rendered file's path. */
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

const configurationViews = ['kubelet-configuration', 'kubelet-flags'];
const kubernetesFile = /^\/etc\/(default\/kubelet|cni\/|calico\/)/;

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

function contentOf(
  name: string,
  node: ResolvedNode,
  previews: readonly Preview[],
  request: ViewRequest,
): ViewContent | undefined {
  const { revealSecrets = false, options = {}, kubelet = targetVersions[0] ?? '' } = request;
  const pillar = node.parameters;
  if (name === 'pillar') return pillarContent(node, revealSecrets, request.focus);
  if (name === 'classes') return classesContent(node);
  const detected = detectedFor(pillar, options.formula);
  if (configurationViews.includes(name)) {
    const result = kubeletConfiguration(pillar, options, kubelet);
    const preview = result?.previews[configurationViews.indexOf(name)];
    return (
      preview && {
        ...previewContent(preview, pillar, revealSecrets),
        detected,
        kubelet,
        refused: result.refused.map(({ reason }) => reason),
      }
    );
  }
  const preview = previews.find(({ path }) => path === name);
  return (
    preview && {
      ...previewContent(preview, pillar, revealSecrets),
      ...(kubernetesFile.test(name) && { detected }),
    }
  );
}

/** One view of one node. It resolves no other node, so its cost does not grow with the cluster. */
export function nodeView(project: Project, request: ViewRequest): NodeView | null {
  const node = chooseNode(project, request);
  if (!node) return null;
  const resolved = project.resolve(node.name);
  const { previews } = renderNode(resolved.parameters, request.options);
  const paths = previews.map(({ path }) => path);
  const names = [
    'pillar',
    'classes',
    ...paths,
    ...(paths.includes(kubeletDefaultsPath) ? configurationViews : []),
  ];
  const wanted = request.views.flatMap((view) =>
    view === 'file'
      ? view
      : names.filter((each) => (view.endsWith('/') ? each.startsWith(view) : each === view)),
  );
  const [name = request.views[0] ?? 'pillar'] = wanted;
  const candidates = previews
    .filter(({ path }) => wanted.includes(path))
    .map((preview) => [preview.path, maskSecrets(preview)] as const);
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
    content: contentOf(name, resolved, previews, request),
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
