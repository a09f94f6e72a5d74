import { soundFamilies } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';

export default {
  id: 'cannot-render',
  severity: 'error',
  explanation:
    'Salt stops when a template needs a key that is absent or of another type, and no file of a kubeadm node is written with a value that netplan or containerd would refuse. This covers every file that the editor previews.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens5:\n          enabled: true\n          proto: dhcp',
  needsRealLayers: true,
  isLastResort: true,

  *checkCluster({ project, samples }) {
    // Rendering is slow, and which keys a node has is the same throughout a family.
    const rendered = samples[0]?.target.checks.refusesValues
      ? samples.filter(({ isSound }) => isSound).map((node) => ({ node, nodes: node.kind.nodes }))
      : soundFamilies(samples);
    for (const { node, nodes } of rendered) {
      const { target, pillar } = node;
      if (target.checks.isLayoutUnclear?.(pillar)) continue;
      for (const preview of project.render(pillar)) {
        const effect =
          preview.text === undefined
            ? `, so ${target.checks.refusesValues ? `${preview.path} cannot be written` : `${target.label} cannot write ${preview.path}`}.`
            : ` (${preview.path}).`;
        for (const { message, path } of preview.errors)
          yield { message: message.replace(/\.$/, () => effect), path, nodes };
      }
    }
  },
} satisfies Rule;
