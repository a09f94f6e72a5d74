import { faultProblem, faultsOf } from '../../../findings/faults';
import type { Rule } from '../../../findings/rule';

export default {
  id: 'yaml-syntax',
  severity: 'error',
  explanation:
    'reclass reads each file with PyYAML, and fails every node that includes a file which PyYAML refuses.',
  example: 'parameters:\n  _param:\n    motto: one: two',
  readsBrokenFiles: true,

  *checkFile({ document, placeAt }) {
    // One slip often upsets the lines after it, so only the first error is told.
    for (const { message, start } of document.errors.slice(0, 1)) {
      yield {
        message: `This is not valid YAML, so reclass cannot read the file: ${message}`,
        place: placeAt(start),
      };
    }
  },
  *checkFaults(node, project) {
    for (const fault of faultsOf(node, 'syntax')) if (!project.isOwn(fault.file)) yield faultProblem(fault);
  },
} satisfies Rule;
