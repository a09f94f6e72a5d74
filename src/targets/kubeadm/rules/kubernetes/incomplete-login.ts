import type { Rule } from '../../../../findings/rule';
import { entryPaths } from '../../../../spec/sourced';

const parts = ['username', 'passwordVariable'];
const proxy = ['kubeadm', 'firewall', 'proxy'];

export default {
  id: 'incomplete-login',
  severity: 'error',
  explanation:
    'A private registry or a proxy needs both an account and the Ansible variable that holds its password.',
  example:
    'parameters:\n  kubeadm:\n    runtime:\n      registries:\n        example.org:\n          username: pull',

  *checkSettings(node) {
    const registries = entryPaths(node.pillar, ['kubeadm', 'runtime', 'registries']);
    for (const server of [...registries, ...(node.isOn([...proxy, 'url']) ? [proxy] : [])]) {
      const [given, other] = parts.filter((part) => node.isOn([...server, part]));
      if (given === undefined || other !== undefined) continue;
      const lacking = parts.find((part) => part !== given);
      yield {
        message: `The ${server === proxy ? 'proxy' : `registry ${server.at(-1)}`} has a ${given} and no ${lacking}, so the playbook cannot sign in to it.`,
        path: [...server, given],
      };
    }
  },
} satisfies Rule;
