import type { Draft } from '../../../../edit/draft';
import { writeField } from '../../../../edit/fields/write-field';
import { originOf, paramReference, requireFile } from '../../../../edit/sources';
import type { CheckedNode } from '../../../../findings/checked-node';
import type { Rule, RuleProblem } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { parseBoolean } from '../../../../grammar/flag-values';
import { wholeCluster } from '../../../../spec/setting';
import type { YamlEdit } from '../../../../yaml/edit';
import { fromPlain } from '../../../../yaml/plain';
import { canonicalName } from '../../../programs/flag-refusals';
import { KubeletKey } from '../../nodes/kubelet-key';
import type { KubeletFlag } from '../../render/kubelet/flag';
import { kubeletFlags } from '../../render/kubelet/kubelet-flags';
import { apiServerFlag, apiServers, controlPlace, lacksKubeletCertificate } from '../control-plane';

const ssl = '/etc/kubernetes/ssl';
const certificate = ['salt', 'minion', 'cert', 'k8s_kubelet_client'];
const required = { 'anonymous-auth': false, 'authorization-mode': 'Webhook', 'read-only-port': 0 };

function certifyApiServer(draft: Draft, ca: string): void {
  const value = fromPlain({
    host: paramReference('salt_minion_ca_host'),
    authority: paramReference('salt_minion_ca_authority'),
    signing_policy: 'cert_client',
    common_name: 'kube-apiserver-kubelet-client',
    organization_name: 'system:masters',
    ca_file: ca,
    cert_file: `${ssl}/apiserver-kubelet-client.crt`,
    key_file: `${ssl}/apiserver-kubelet-client.key`,
  });
  const fileFlag = (flag: string, key: string): YamlEdit => ({
    set: ['parameters', ...apiServerFlag(flag)],
    value: `\${${[...certificate, key].join(':')}}`,
  });
  draft.edit(
    requireFile(draft.project.roleFile('control'), 'class for the control nodes'),
    { set: ['parameters', ...certificate], value },
    fileFlag('kubelet-client-certificate', 'cert_file'),
    fileFlag('kubelet-client-key', 'key_file'),
  );
}

/** Makes every kubelet check its callers, and gives the API server a certificate to call with. */
function closeKubelets(draft: Draft, samples: readonly CheckedNode[]): void {
  const { project } = draft;
  const ca = `${ssl}/ca-${apiServers(samples)[0]?.text(['kubernetes', 'master', 'ca']) ?? 'kubernetes'}.crt`;
  // Tokens let monitoring read what the read-only port gave it. The user's own choice of these two stays.
  const wanted = { ...required, 'authentication-token-webhook': true, 'client-ca-file': ca };
  const kubelets = samples.flatMap(({ name }) => {
    const node = project.resolve(name);
    const flags = kubeletFlags(node.parameters)?.flags;
    return flags ? [{ node, flags }] : [];
  });

  for (const [name, value] of Object.entries(wanted)) {
    const present = kubelets.flatMap(({ node, flags }) => {
      const path = flags.findLast((flag) => canonicalName(flag) === name)?.path;
      return path ? [originOf(project, node, path)] : [];
    });
    if (!(name in required) && present.length === kubelets.length) continue;
    // In place, for a group or a node may have its own value.
    for (const origin of name in required ? present : [])
      if (origin && project.isEditable(origin.file))
        draft.edit(origin.file, { set: origin.sourcePath, value });
    const { pool, master } = KubeletKey.flag(name);
    writeField(draft, wholeCluster, [pool, master], value);
  }
  if (lacksKubeletCertificate(samples)) certifyApiServer(draft, ca);

  draft.note('On a running cluster, apply salt.minion.cert and kubernetes to the control nodes first.');
  if (samples.some((node) => node.isOn(['telegraf']) && node.isOn(['kubernetes'])))
    draft.note('Telegraf reads the kubelet’s read-only port, and loses those metrics.');
}

/** Each flag, whether its value closes the kubelet, and what the kubelet does otherwise. */
const guards: [flag: string, isClosed: (value?: string) => boolean, otherwise: string][] = [
  ['anonymous-auth', (value) => parseBoolean(value ?? 'true') === false, 'serve anonymous callers'],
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
