import { faultProblem, faultsOf } from '../../../findings/faults';
import type { Rule } from '../../../findings/rule';

export default {
  id: 'refused-by-reclass',
  severity: 'error',
  explanation:
    'reclass refuses a file of the wrong shape, two files for one name, a reference or query that it cannot parse, and a bad reclass-config.yml.',
  example: 'parameters:\n  _param:\n    motto: ${_param:cluster_name',

  checkFaults: (node) =>
    faultsOf(
      node,
      'bad-file',
      'bad-config',
      'duplicate-name',
      'missing-node',
      'bad-reference',
      'bad-query',
      'limit',
    ).map(faultProblem),
  checkCluster: ({ project, nodes }) =>
    project.inventory.faults.map((fault) => ({ ...faultProblem(fault), nodes })),
} satisfies Rule;
