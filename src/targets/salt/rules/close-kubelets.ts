import type { Draft } from '../../../edit/draft';
import { writeField } from '../../../edit/fields/write-field';
import { originOf, paramReference, requireFile } from '../../../edit/sources';
import type { CheckedNode } from '../../../findings/checked-node';
import { roleKey } from '../../../spec/setting';
import type { YamlEdit } from '../../../yaml/edit';
import { fromPlain } from '../../../yaml/plain';
import { canonicalName } from '../render/kubelet/flag';
import { kubeletFlags } from '../render/kubelet/kubelet-flags';
import { apiServerFlag, apiServers, lacksKubeletCertificate } from './control-plane';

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
export function closeKubelets(draft: Draft, samples: readonly CheckedNode[]): void {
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
    const keys = [
      roleKey('kubernetes', 'kubernetes:pool:kubelet:daemon_opts', name),
      roleKey('control', 'kubernetes:master:kubelet:daemon_opts', name),
    ];
    writeField(draft, { kind: 'cluster' }, keys, value);
  }
  if (lacksKubeletCertificate(samples)) certifyApiServer(draft, ca);

  draft.note('On a running cluster, apply salt.minion.cert and kubernetes to the control nodes first.');
  if (samples.some((node) => node.isOn(['telegraf']) && node.isOn(['kubernetes'])))
    draft.note('Telegraf reads the kubelet’s read-only port, and loses those metrics.');
}
