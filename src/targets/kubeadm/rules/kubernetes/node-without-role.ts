import type { Rule } from '../../../../findings/rule';

export default {
  id: 'node-without-role',
  severity: 'error',
  explanation:
    'In a kubeadm model, a node has kubeadm:node:role from the class of the control or the compute nodes. Without it the node gets no files.',
  example: 'parameters:\n  kubeadm:\n    node:\n      role: null',

  *checkSettings(node) {
    const path = ['kubeadm', 'node', 'role'];
    if (node.value(['kubeadm']) === undefined || (node.value(path) ?? null) !== null) return;
    yield {
      message:
        'kubeadm:node:role is not set, so the node is not deployed. Give it the class of the control or the compute nodes.',
      path,
    };
  },
} satisfies Rule;
