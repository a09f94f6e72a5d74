import type { Rule } from '../../../findings/rule';
import { renderNode } from '../../../targets/salt/render/render-node';
import { enginesOf, namedEngine, rolesOf } from '../../facts/engines';
import { byFamily } from '../../node-kinds';

export default {
  id: 'cannot-render',
  severity: 'error',
  explanation:
    'Salt stops when a template needs a key that is absent or of another type. This covers every file that the editor previews.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens5:\n          enabled: true\n          proto: dhcp',
  needsRealLayers: true,
  isLastResort: true,

  *checkCluster({ samples }) {
    // Rendering is slow, and which keys a node has is the same throughout a family.
    for (const kin of byFamily(samples)) {
      const node = kin.find((sample) => sample.isSound);
      // With two engines it is not known which layout, and so which keys, the model means.
      if (!node || rolesOf(node).some((role) => enginesOf(node, role).length > 1 && namedEngine(node, role)))
        continue;
      const nodes = kin.flatMap(({ kind }) => kind.nodes);
      for (const preview of renderNode(node.pillar).previews) {
        const effect =
          preview.text === undefined ? `, so Salt cannot write ${preview.path}.` : ` (${preview.path}).`;
        for (const { message, path } of preview.errors)
          yield { message: message.replace(/\.$/, () => effect), path, nodes };
      }
    }
  },
} satisfies Rule;
