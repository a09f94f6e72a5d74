import type { Rule } from '../../../findings/rule';
import { keySetBy, scalarsWhere } from '../../../findings/source-scalars';
import { blankValue } from '../../fixes/define-parameter';

export default {
  id: 'blank-value',
  severity: 'error',
  explanation: `The fix that defines a missing parameter writes ${blankValue} where only you know the value.`,
  example: `parameters:\n  _param:\n    motto: ${blankValue}`,

  *checkFile({ document, placeAt }) {
    for (const [scalar, path] of scalarsWhere(document.root, ({ value }) => value === blankValue)) {
      yield {
        message: `${path.at(-1)} is still ${blankValue}, which would reach the node as its value.`,
        path: keySetBy(path),
        place: placeAt(scalar.start),
      };
    }
  },
} satisfies Rule;
