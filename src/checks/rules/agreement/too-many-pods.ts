import type { Rule } from '../../../findings/rule';
import { familyOf } from '../../../net/address';

export default {
  id: 'too-many-pods',
  severity: 'warning',
  explanation:
    'With Flannel, a node’s pods share the one block that the controller manager gives it: a /24, unless node-cidr-mask-size says otherwise.',
  example: '# with Flannel\nparameters:\n  kubeadm:\n    kubelet:\n      maxPods: 300',

  *checkCluster({ samples }) {
    const sound = samples.filter(({ isSound }) => isSound);
    const control = sound.find(({ spec }) => spec.role === 'control')?.spec;
    if (!control?.engines.some(({ engine }) => engine.family === 'flannel')) return;
    if (!control.ranges.some(({ kind, value }) => kind === 'pods' && familyOf(value.first) === 4)) return;
    const manager = control.flags.get('the controller manager');
    const prefix =
      (manager?.get('node-cidr-mask-size-ipv4') ?? manager?.get('node-cidr-mask-size'))?.value ?? 24;
    // The network, the bridge and the broadcast take one each.
    const addresses = 2 ** (32 - Number(prefix)) - 3;
    for (const { spec, kind } of sound) {
      const most = spec.flags.get('the kubelet')?.get('max-pods');
      if (!most || !(Number(most.value) > addresses)) continue;
      yield {
        message: `The node takes ${most.value} pods, but Flannel has a /${prefix} with ${addresses} addresses for them, so the others do not start.`,
        path: most.path,
        nodes: kind.nodes,
      };
    }
  },
} satisfies Rule;
