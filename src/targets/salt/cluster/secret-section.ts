import { rawText } from '../../../edit/fields/field-value';
import type { FormSetting, Section } from '../../../edit/fields/form';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import type { Project } from '../../../project/project';
import { roleKey, wholeCluster } from '../../../spec/setting';
import { dig } from '../../../yaml/value';
import { findSecrets } from '../secrets/find-secrets';
import { regenerateSecrets, setSecret } from '../secrets/regenerate-secrets';

/** `kubernetes_kube-proxy_token` gives "Kube-proxy token". */
function labelOf(name: string): string {
  if (name.startsWith('keepalived_') && name.endsWith('_vip_password')) {
    return /^keepalived_(k8s_apiserver_)?vip/.test(name)
      ? 'VIP password'
      : labelOf(name.replace('keepalived_', ''));
  }
  const words = name
    .replace(/^kubernetes_|_generated$/g, '')
    .replaceAll('_', ' ')
    .replace(/\b(dns|api|vip)\b/g, (word) => word.toUpperCase());
  return words.startsWith('etcd') ? words : words.charAt(0).toUpperCase() + words.slice(1);
}

export function secretSections(project: Project): Section[] {
  const { representatives } = ScopedModel.of(project, wholeCluster);
  const names = new Set(findSecrets(project).map(({ name }) => name));
  const settings = [...names].flatMap((name): FormSetting[] => {
    const role = representatives.find(({ node }) => dig(node.parameters, '_param', name) !== undefined)?.role;
    if (role === undefined || role === 'other') return [];
    const label = labelOf(name);
    return [
      {
        id: `secret:${name}`,
        label,
        input: { kind: 'text', format: 'secret', secret: true },
        keys: [roleKey(role, '_param', name)],
        write: (draft, _, value) => setSecret(draft, name, rawText(value)),
        action: {
          id: `regenerate:${name}`,
          label: `Regenerate ${label}`,
          icon: 'regenerate',
          run: (draft) => regenerateSecrets(draft, { names: [name] }),
        },
      },
    ];
  });
  if (settings.length === 0) return [];
  return [
    {
      id: 'secrets',
      title: 'Secrets',
      description: 'They are in the model’s files as plain text.',
      settings,
      actions: [
        {
          id: 'regenerate',
          label: 'Regenerate all',
          icon: 'regenerate',
          confirm:
            'Every secret gets a new random value. On a running cluster, whatever holds an old one is locked out.',
          run: (draft) => regenerateSecrets(draft, {}),
        },
      ],
    },
  ];
}
