import { renderNode } from '../../../render/render-node';
import type { Rule } from '../../rule';

export default {
  id: 'cannot-render',
  severity: 'error',
  explanation:
    'Salt stops when a template needs a key that is absent or of another type. This covers every file that the editor previews.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens5:\n          enabled: true\n          type: eth\n          address: 10.30.0.5',
  needsRealLayers: true,
  isLastResort: true,

  *checkSettings(node) {
    for (const preview of renderNode(node.pillar).previews) {
      for (const { message, path } of preview.errors) {
        const effect =
          preview.text === undefined ? `, so Salt cannot write ${preview.path}.` : ` (${preview.path}).`;
        yield { message: message.replace(/\.$/, () => effect), path, cause: String(path.at(-1)) };
      }
    }
  },
} satisfies Rule;
