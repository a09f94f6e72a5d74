import type { Rule } from '../../../findings/rule';

export default {
  id: 'refused-docker-option',
  severity: 'error',
  explanation:
    'dockerd does not start with a key that its version lacks, a value of the wrong type, or options that exclude each other, such as bridge and bip, or a log option of another driver. The version is that of the package, where the model names one.',
  example: 'parameters:\n  docker:\n    host:\n      options:\n        fixed-cidr: 10.77.0.0',

  checkSettings: ({ pillar, target }) => target.checks.dockerProblems(pillar),
} satisfies Rule;
