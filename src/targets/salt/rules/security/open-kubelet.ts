import type { Rule, RuleProblem } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { canonicalName, type KubeletFlag } from '../../render/kubelet/flag';
import { readFlagValue } from '../../render/kubelet/flag-values';
import { kubeletFlags } from '../../render/kubelet/kubelet-flags';
import { closeKubelets } from '../close-kubelets';
import { controlPlace, lacksKubeletCertificate } from '../control-plane';

/** Each flag, whether its value closes the kubelet, and what the kubelet does otherwise. */
const guards: [flag: string, isClosed: (value?: string) => boolean, otherwise: string][] = [
  ['anonymous-auth', (value) => readFlagValue('boolean', value) === false, 'serve anonymous callers'],
  ['authorization-mode', (value) => value === 'Webhook', 'allow every request'],
  ['read-only-port', (value) => value === '0', 'list their pods on the read-only port'],
];

export default {
  id: 'open-kubelet',
  severity: 'warning',
  explanation:
    'By default a kubelet lets anyone who reaches the node run commands in its containers. Once it checks its callers it needs the CA, and the API server needs a client certificate, or kubectl logs and exec fail.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        daemon_opts:\n          anonymous-auth: true',

  *checkCluster({ project, samples }) {
    const fix: RuleProblem['fix'] = () => ({
      label: 'Close the kubelets to all but the API server',
      apply: (draft) => closeKubelets(draft, samples),
    });
    const lacksCertificate = lacksKubeletCertificate(samples);
    for (const node of samples.filter(({ isSound }) => isSound)) {
      const flags = kubeletFlags(node.pillar)?.flags;
      const flag = (name: string): KubeletFlag | undefined =>
        flags?.findLast((each) => canonicalName(each) === name);
      // A configuration file is not in the model, and closes the kubelet unless it says otherwise.
      if (!flags || flag('config')) continue;
      const open = guards.filter(([name, isClosed]) => !isClosed(flag(name)?.value));
      const path = open.map(([name]) => flag(name)?.path).find(Boolean);
      const common = { path, place: path ? undefined : controlPlace(project), nodes: node.kind.nodes, fix };
      if (open.length > 0) {
        yield { ...common, message: `Kubelets ${listed(open.map(([, , otherwise]) => otherwise))}.` };
      } else if (lacksCertificate || !flag('client-ca-file')) {
        const cause = lacksCertificate ? 'it has no client certificate' : 'they have no client-ca-file';
        yield { ...common, cause, message: `Kubelets refuse the API server, since ${cause}.` };
      }
    }
  },
} satisfies Rule;
