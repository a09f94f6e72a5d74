import type { Rule } from '../../../../findings/rule';
import { entryPaths } from '../../../../spec/sourced';

const parts = ['username', 'passwordVariable'];

export default {
  id: 'incomplete-login',
  severity: 'error',
  explanation: 'A private registry needs both an account and the Ansible variable that holds its password.',
  example:
    'parameters:\n  kubeadm:\n    runtime:\n      registries:\n        example.org:\n          username: pull',

  *checkSettings(node) {
    for (const registry of entryPaths(node.pillar, ['kubeadm', 'runtime', 'registries'])) {
      const [given, other] = parts.filter((part) => node.isOn([...registry, part]));
      if (given === undefined || other !== undefined) continue;
      const lacking = parts.find((part) => part !== given);
      yield {
        message: `The registry ${registry.at(-1)} has a ${given} and no ${lacking}, so the playbook cannot sign in to it.`,
        path: [...registry, given],
      };
    }
  },
} satisfies Rule;
