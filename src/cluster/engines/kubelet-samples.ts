import type { ResolvedNode } from '../../reclass/resolved-node';
import { printNodeFile } from '../open/node-file';
import type { Project } from '../project';

/** A compute node as one would be, for a cluster that has none. It borrows a control node's addresses. */
function imaginedCompute(project: Project): ResolvedNode[] {
  const control = project.sampleNode('control');
  const file = project.roleFile('compute');
  const className = file && project.inventory.classNameOf(file);
  if (!control || !className) return [];
  const text = printNodeFile({ ...project.contentOf(control), classes: [className] });
  return [project.inventory.resolveText('a compute node', text)];
}

/** One resolved node for each list of classes among those that run a kubelet; control nodes first. */
export function kubeletSamples(project: Project): ResolvedNode[] {
  const byClasses = new Map<string, string>();
  for (const role of ['control', 'compute'] as const) {
    const sample = project.sampleNode(role);
    for (const node of sample ? [sample, ...project.nodesIn({ kind: 'role', role })] : []) {
      const classes = project.contentOf(node).classes.join(' ');
      if (!byClasses.has(classes)) byClasses.set(classes, node.name);
    }
  }
  const samples = [...byClasses.values()].map((name) => project.resolve(name));
  const hasPlainCompute = project.nodes.some(
    (node) => node.role === 'compute' && project.contentOf(node).classes.length === 1,
  );
  return hasPlainCompute ? samples : [...samples, ...imaginedCompute(project)];
}

/** The pillar by which the cluster-wide forms go. */
export function clusterSample(project: Project): ResolvedNode | undefined {
  const node = project.sampleNode('control') ?? project.sampleNode('compute');
  return node && project.resolve(node.name);
}
