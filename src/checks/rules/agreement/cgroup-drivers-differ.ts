import { blame } from '../../../findings/blame';
import type { Rule } from '../../../findings/rule';

const drivers = ['cgroupfs', 'systemd'];

export default {
  id: 'cgroup-drivers-differ',
  severity: 'error',
  explanation:
    'The kubelet and the container runtime need the same cgroup driver: cgroupfs by default with Salt, and systemd with kubeadm. A kubelet that asks containerd 2 for its driver ignores its own setting, which is a warning.',
  example:
    'parameters:\n  docker:\n    host:\n      options:\n        exec-opts:\n        - native.cgroupdriver=systemd',

  *checkSettings({ spec: { flags, cgroupDriver: theirs, runtime } }) {
    const own = flags.get('the kubelet')?.get('cgroup-driver');
    if (!own || !theirs || own.value === theirs.value) return;
    if (![own, theirs].every(({ value }) => drivers.includes(value))) return;
    const effect = theirs.isAdopted ? `the kubelet takes ${theirs.value} too` : 'the node runs no pods';
    yield {
      message: `The cgroup driver of ${runtime} is ${theirs.value} and the kubelet’s is ${own.value}, so ${effect}.`,
      ...blame(theirs, own),
      severity: theirs.isAdopted ? 'warning' : 'error',
    };
  },
} satisfies Rule;
