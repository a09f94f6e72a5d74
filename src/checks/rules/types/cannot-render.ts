import { renderNode } from '../../../render/render-node';
import { enginesOf, namedEngine, rolesOf } from '../../facts/engines';
import type { Rule } from '../../rule';

export default {
  id: 'cannot-render',
  severity: 'error',
  explanation:
    'Salt stops when a template needs a key that is absent or of another type. This covers every file that the editor previews.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens5:\n          enabled: true\n          proto: dhcp',
  needsRealLayers: true,
  isLastResort: true,

  *checkSettings(node) {
    // With two engines it is not known which layout, and so which keys, the model means.
    if (rolesOf(node).some((role) => enginesOf(node, role).length > 1 && namedEngine(node, role))) return;
    for (const preview of renderNode(node.pillar).previews) {
      for (const { message, path } of preview.errors) {
        const effect =
          preview.text === undefined ? `, so Salt cannot write ${preview.path}.` : ` (${preview.path}).`;
        yield { message: message.replace(/\.$/, () => effect), path };
      }
    }
  },
} satisfies Rule;
