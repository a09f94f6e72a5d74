import { renameKey } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { suggesting } from '../../../findings/wording';
import { strayTopLevelKeys } from '../../facts/top-level-keys';

export default {
  id: 'unknown-top-level-key',
  severity: 'warning',
  explanation:
    'At the top of a file reclass reads only classes, parameters, applications, exports and environment, and ignores anything else without a word.',
  example: 'paramters:\n  _param:\n    motto: hello',

  *checkFile({ document, placeAt }) {
    for (const { name, offset, meant } of strayTopLevelKeys(document)) {
      yield {
        message: `reclass ignores the top-level key ${name} and all that stands under it${meant ? suggesting(meant) : '; it may belong under parameters.'}`,
        place: { ...placeAt(offset), sourcePath: [name] },
        // Classes or parameters are lost, and whatever refers to them fails.
        severity: meant ? 'error' : 'warning',
        fix: meant === undefined ? undefined : renameKey(meant),
      };
    }
  },
} satisfies Rule;
