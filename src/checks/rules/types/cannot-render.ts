import { type CheckedNode, soundFamilies } from '../../../findings/checked-node';
import type { ClusterProblem, Rule, RuleProblem } from '../../../findings/rule';
import type { Project } from '../../../project/project';

function previewProblems(project: Project, own: CheckedNode, nodes: CheckedNode[]): ClusterProblem[] {
  const { target, pillar } = own;
  return project.render(pillar).flatMap(({ path: file, text, errors }) => {
    const failure = target.checks.refusesValues
      ? `${file} cannot be written`
      : `${target.label} cannot write ${file}`;
    const effect = text === undefined ? `, so ${failure}.` : ` (${file}).`;
    return errors.map(({ message, path }) => ({
      message: message.replace(/\.$/, () => effect),
      path,
      // Nodes of one kind differ in their addresses, of which one may be at fault.
      nodes: nodes.filter((node) => node.text(path) === own.text(path)),
    }));
  });
}

export default {
  id: 'cannot-render',
  severity: 'error',
  explanation:
    'Salt stops when a template needs a key that is absent or of another type, whether or not the editor previews its file. No file of a kubeadm node is written with a value that netplan or containerd would refuse.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens5:\n          enabled: true\n          proto: dhcp',
  needsRealLayers: true,
  isLastResort: true,

  *checkCluster({ project, samples }) {
    const sound = samples.filter(({ isSound }) => isSound);
    // Rendering is slow, and which keys a node has is the same throughout a family.
    const rendered = samples[0]?.target.checks.refusesValues
      ? sound.map((node) => ({ node, nodes: node.kind.nodes }))
      : soundFamilies(samples);
    const previewed = new Map(
      rendered.map(({ node, nodes }) => [node, previewProblems(project, node, nodes)]),
    );
    for (const node of sound) {
      const { pillar, target, kind, resolved } = node;
      const needs = (target.checks.unmetNeeds?.(pillar, resolved.applications) ?? []).map((need) => ({
        ...need,
        nodes: kind.nodes,
      }));
      const isTold = ({ path = [] }: RuleProblem): boolean =>
        needs.some((need) => need.path?.every((step, index) => step === path[index]));
      const problems = [...needs, ...(previewed.get(node) ?? []).filter((problem) => !isTold(problem))];
      yield* problems.filter(({ path = [] }) => !target.checks.isLayoutUnclear?.(pillar, path));
    }
  },
} satisfies Rule;
