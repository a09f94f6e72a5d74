import type { Rule } from '../../../findings/rule';
import type { TopicRule } from '../../../findings/target';
import { refusalProblem, type UpstreamRefusal } from '../../programs/refusal';
import { kubeadmExample } from '../example';
import { droppedFix } from './dropped-fix';
import { pillarRefusals } from './pillar-refusals';

function ruleOf(
  topic: UpstreamRefusal['topic'],
  rule: Pick<Rule, 'id' | 'explanation' | 'example'>,
): TopicRule {
  return {
    ...rule,
    topic: 'kubernetes',
    severity: 'error',
    *checkSettings({ pillar }) {
      const refusals = pillarRefusals(pillar).filter((refusal) => refusal.topic === topic);
      for (const refusal of refusals) {
        const problem = refusalProblem(refusal, pillar);
        yield refusal.isDropped ? { ...problem, fix: droppedFix(refusal, refusals, pillar) } : problem;
      }
    },
  };
}

/** What the programs of Kubernetes would refuse, in the cluster's own version. */
export const upstreamRules: readonly TopicRule[] = [
  ruleOf('field', {
    id: 'unknown-field',
    explanation:
      'kubeadm refuses a field that its version lacks. The kubelet and kube-proxy only ignore one, so there it is a warning. Names are case-sensitive.',
    example: kubeadmExample('kubelet:', '  maxPod: 250'),
  }),
  ruleOf('value', {
    id: 'refused-value',
    explanation:
      'Each field of the kubelet, kubeadm and kube-proxy has a type, and many have limits. A number in quotes is a text, a size is 1G or 1Gi, and a time has no unit above h.',
    example: kubeadmExample('kubelet:', '  kubeReserved:', '    memory: 1GB'),
  }),
  ruleOf('conflict', {
    id: 'conflicting-fields',
    explanation:
      'Some fields must agree with others, or with their defaults, and some need a feature gate. kubeadm also limits the sizes of the pod and service ranges.',
    example: kubeadmExample('kubelet:', '  imageGCHighThresholdPercent: 70'),
  }),
  ruleOf('gate', {
    id: 'feature-gate',
    explanation:
      'A program does not start with a feature gate that its version lacks, with a locked gate set the other way, or with a gate that is on while one that it needs is off.',
    example: kubeadmExample('kubelet:', '  featureGates:', '    DynamicKubeletConfig: true'),
  }),
  ruleOf('flag', {
    id: 'refused-flag',
    explanation:
      'The kubelet and the control plane do not start with a flag that they lack or cannot read, such as a reserved label in node-labels. From 1.35 our lists of flags may be incomplete, so an unknown name is a warning unless it is plainly a slip.',
    example: kubeadmExample('cluster:', '  apiServer:', '    extraArgs:', '      audit-log-max-age: 7'),
  }),
  ruleOf('mark', {
    id: 'bad-label-or-taint',
    explanation:
      'The name and the value of a label or a taint are short words without spaces. A taint ends in its effect, and a Node has each only once.',
    example: kubeadmExample('node:', '  taints:', '  - gpu=yes'),
  }),
];
