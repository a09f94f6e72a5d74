import { faultProblem, faultsOf } from '../../../findings/faults';
import type { Rule } from '../../../findings/rule';

export default {
  id: 'merge-conflict',
  severity: 'error',
  explanation:
    'A later class may not put a plain value over a mapping or a list, or the other way round, nor change a key that was fixed with =. Write ~key to replace a value whole.',
  example: 'parameters:\n  kubernetes:\n    pool:\n      kubelet: enabled',

  checkFaults(node) {
    // What is left of a file with a syntax error is not what its author wrote.
    const broken = faultsOf(node, 'syntax').map(({ file }) => file);
    return faultsOf(node, 'merge-conflict', 'constant-changed')
      .filter(({ file }) => !broken.includes(file))
      .map(faultProblem);
  },
} satisfies Rule;
