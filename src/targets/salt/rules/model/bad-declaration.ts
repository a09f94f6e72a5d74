import type { Rule } from '../../../../findings/rule';

export default {
  id: 'bad-declaration',
  severity: 'error',
  explanation:
    'The Salt master must be able to expand each repeat: it needs a count, and address ranges that are long enough.',
  example:
    '# in infra/config.yml\nparameters:\n  reclass:\n    storage:\n      node:\n        rack:\n          name: wrk<<count>>\n          repeat:\n            count: many',

  *checkCluster({ project, nodes }) {
    const master = nodes.filter(({ name }) => name === project.master?.name);
    if (!master[0]?.isSound) return;
    for (const { message, path } of project.declarations.problems) yield { message, path, nodes: master };
  },
} satisfies Rule;
