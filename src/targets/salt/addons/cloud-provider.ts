import type { Draft } from '../../../edit/draft';
import type { Action, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { removeEverywhere } from '../../../edit/sources';
import { typedText } from '../../../spec/input';
import { type RoleKey, roleKey, settingOf, wholeCluster } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { textOf } from '../../../yaml/plain';
import { isTruthy } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { removeCredential, writeCredential } from '../secrets/secrets-class';
import { rowsUnder } from './addon-section';

const passwordParam = 'kubernetes_openstack_provider_cloud_password';

const onProvider = (steps: string): RoleKey =>
  roleKey('kubernetes', `kubernetes:common:cloudprovider:${steps}`);

const initials: Partial<Record<string, string>> = { domain_name: 'default', region: 'RegionOne' };

/** Each id is a key under `params`. Salt cannot write cloud-config.conf without those that are required. */
const openStackQuestions = rowsUnder(onProvider('params')).map((row) => {
  const id = String(row.path.at(-1));
  return { ...settingOf(row, [onProvider(`params:${id}`)]), id, initial: initials[id] };
});

function turnOn(draft: Draft, provider: string): void {
  writeField(draft, wholeCluster, [onProvider('enabled')], true);
  writeField(draft, wholeCluster, [onProvider('provider')], provider);
}

const useOpenStack: Action = {
  id: 'cloud-openstack',
  label: 'Use OpenStack',
  icon: 'add',
  questions: openStackQuestions,
  run: (draft, answers) => {
    turnOn(draft, 'openstack');
    for (const { id } of openStackQuestions) {
      const key = onProvider(`params:${id}`);
      const typed = typedText(answers[id]);
      if (id === 'password') writeCredential(draft, key, passwordParam, typed);
      else if (typed) writeField(draft, wholeCluster, [key], escapeReferences(typed));
    }
    return 'Use OpenStack as the cloud provider';
  },
};

const useAws: Action = {
  id: 'cloud-aws',
  label: 'Use AWS',
  icon: 'add',
  run: (draft) => {
    turnOn(draft, 'aws');
    return 'Use AWS as the cloud provider';
  },
};

const turnOff: Action = {
  id: 'cloud-off',
  label: 'Use no cloud provider',
  icon: 'remove',
  run: (draft) => {
    removeEverywhere(draft, ['kubernetes', 'common', 'cloudprovider']);
    if (readField(draft.project, wholeCluster, [onProvider('enabled')]).value) {
      writeField(draft, wholeCluster, [onProvider('enabled')], false);
    }
    removeCredential(draft, passwordParam);
    return 'Use no cloud provider';
  },
};

export function cloudProviderSection(pillar: Value): Section {
  const section = { id: 'cloud', title: 'Cloud provider', settings: [] };
  if (!isTruthy(dig(pillar, ...onProvider('enabled').path))) {
    const description = 'None, as on bare metal. With one, Kubernetes can create volumes and load balancers.';
    return { ...section, description, actions: [useOpenStack, useAws] };
  }
  const provider = textOf(dig(pillar, ...onProvider('provider').path));
  if (provider !== 'openstack') {
    const description = `The provider is ${provider}. It takes its credentials from the nodes’ instance roles.`;
    return { ...section, description, actions: [turnOff] };
  }
  const hasProjectId = dig(pillar, ...onProvider('params:tenant_id').path) !== undefined;
  return {
    ...section,
    description: 'OpenStack. Every node gets these in /etc/kubernetes/cloud-config.conf.',
    settings: openStackQuestions.map((setting) => ({
      ...setting,
      id: `cloud-${setting.id}`,
      optional: setting.optional || (setting.id === 'tenant_name' && hasProjectId),
    })),
    actions: [turnOff],
  };
}
