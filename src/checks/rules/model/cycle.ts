import { faultsOf, problemOf } from '../../facts/faults';
import type { Rule } from '../../rule';

export default {
  id: 'cycle',
  severity: 'error',
  explanation:
    'A value may not lead back to itself through references, and a class may not include itself through other classes.',
  example: 'parameters:\n  _param:\n    hen: ${_param:egg}\n    egg: ${_param:hen}',

  checkFaults: (node) => faultsOf(node, 'class-cycle', 'reference-cycle').map(problemOf),
} satisfies Rule;
