import type { Draft } from '../../../edit/draft';
import type { Action, Question, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { clusterSources } from '../../../edit/sources';
import { type RoleKey, roleKey } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { textOf } from '../../../yaml/plain';
import { isTruthy } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { removeCredential, writeCredential } from '../secrets/write-credential';

const cluster = { kind: 'cluster' } as const;
const passwordParam = 'kubernetes_openstack_provider_cloud_password';
const word = { kind: 'text', format: 'word' } as const;

const onProvider = (steps: string): RoleKey =>
  roleKey('kubernetes', `kubernetes:common:cloudprovider:${steps}`);

/** Each id is a key under `params`. Salt cannot write cloud-config.conf without those that are not optional. */
const openStackQuestions: readonly Question[] = [
  {
    id: 'auth_url',
    label: 'Keystone URL',
    help: 'Such as https://keystone.example.org:5000/v3.',
    input: { kind: 'text', format: 'url' },
  },
  {
    id: 'username',
    label: 'User',
    help: 'Kubernetes manages volumes and load balancers as this user.',
    input: word,
  },
  {
    id: 'password',
    label: 'Password',
    help: 'It is kept with the other secrets.',
    input: { ...word, secret: true },
  },
  {
    id: 'domain_name',
    label: 'Keystone domain',
    help: 'The user’s domain.',
    input: word,
    initial: 'default',
  },
  { id: 'tenant_name', label: 'Project', help: 'The project in which the nodes run.', input: word },
  {
    id: 'region',
    label: 'Region',
    help: 'The region in which the nodes run.',
    input: word,
    initial: 'RegionOne',
  },
  { id: 'subnet_id', label: 'Subnet id', help: 'Load balancers are made on this subnet.', input: word },
  {
    id: 'floating_network_id',
    label: 'Floating network id',
    help: 'Load balancers take their public addresses from it.',
    input: word,
    optional: true,
  },
];

function turnOn(draft: Draft, provider: string): void {
  writeField(draft, cluster, [onProvider('enabled')], true);
  writeField(draft, cluster, [onProvider('provider')], provider);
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
      const typed = String(answers[id] ?? '');
      if (id === 'password') writeCredential(draft, key, passwordParam, typed);
      else if (typed) writeField(draft, cluster, [key], escapeReferences(typed));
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
    const path = ['kubernetes', 'common', 'cloudprovider'];
    for (const { file, parameters } of clusterSources(draft.project)) {
      if (dig(parameters, ...path) !== undefined) draft.edit(file, { remove: ['parameters', ...path] });
    }
    if (readField(draft.project, cluster, [onProvider('enabled')]).value) {
      writeField(draft, cluster, [onProvider('enabled')], false);
    }
    removeCredential(draft, passwordParam);
    return 'Use no cloud provider';
  },
};

export function cloudProviderSection(pillar: Value): Section {
  const section = { id: 'cloud', title: 'Cloud provider', settings: [] };
  if (!isTruthy(dig(pillar, ...onProvider('enabled').path) ?? false)) {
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
    settings: openStackQuestions.map(({ id, label, help, input, optional }) => ({
      id: `cloud-${id}`,
      label,
      help,
      input,
      optional: optional ?? (id === 'tenant_name' && hasProjectId),
      keys: [onProvider(`params:${id}`)],
    })),
    actions: [turnOff],
  };
}
