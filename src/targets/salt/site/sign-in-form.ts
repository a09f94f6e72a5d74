import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { Form, FormSetting } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import type { Project } from '../../../project/project';
import type { Key } from '../../../spec/key';
import { roleKey, type RoleKey, wholeCluster } from '../../../spec/setting';
import { entriesOf, fromPlain } from '../../../yaml/plain';
import { signInRows, usualRoles } from '../../sign-in';

const flag = (name: string): RoleKey[] => [
  roleKey('control', 'kubernetes:master:apiserver:daemon_opts', `oidc-${name}`),
];
const flagIn = (project: Project, name: string): string =>
  displayText(readField(project, wholeCluster, flag(name)).value);

// The formula pastes flags into YAML, where a prefix that ends in a colon would end the text.
const firstValues = {
  'client-id': 'kubernetes',
  'username-claim': 'sub',
  'groups-claim': 'groups',
  'username-prefix': 'oidc/',
  'groups-prefix': 'oidc/',
};

/** The API server refuses an issuer without a client, and a client without an issuer. */
function followIssuer(draft: Draft): void {
  const isOn = flagIn(draft.project, 'issuer-url') !== '';
  const wasOn = flagIn(draft.before, 'issuer-url') !== '';
  for (const [name, value] of Object.entries(firstValues)) {
    if (!isOn) unsetField(draft, wholeCluster, flag(name));
    else if (!wasOn && !flagIn(draft.project, name)) writeField(draft, wholeCluster, flag(name), value);
  }
}

function flagField(name: string, { label = name, help, format, suggestions }: Key): FormSetting {
  return { id: `oidc-${name}`, label, help, input: { kind: 'text', format, suggestions }, keys: flag(name) };
}

function groupsField(project: Project, role: string): FormSetting {
  const subjects = (...steps: string[]): RoleKey[] => [
    roleKey('control', 'kubernetes:control:role', role, 'binding', `sign-in-${role}`, 'subject', ...steps),
  ];
  const prefix = flagIn(project, 'groups-prefix');
  const names = entriesOf(readField(project, wholeCluster, subjects()).value).map(([name]) => name);
  return {
    id: `role:${role}`,
    label: role,
    help: `The groups that have the ClusterRole ${role} everywhere.`,
    input: { kind: 'list', noun: 'group', format: 'claim' },
    optional: true,
    keys: subjects(),
    read: () => names.map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name)),
    write(draft, scope, groups) {
      unsetField(draft, scope, subjects());
      // A binding that left the pillar would stay in the cluster, so one without groups is written.
      const wanted = new Map((groups as string[]).map((name) => [prefix + name, { kind: 'Group' }]));
      writeField(draft, scope, subjects(), fromPlain(wanted));
    },
  };
}

export const saltSignInForm: Form = (project) => {
  const issuer = {
    ...flagField('issuer-url', signInRows.issuer),
    optional: true,
    placeholder: 'none',
    settle: followIssuer,
  };
  const provider = { id: 'provider', title: 'OpenID Connect', description: 'Flags of the API server.' };
  if (!flagIn(project, 'issuer-url')) return [{ ...provider, settings: [issuer] }];
  return [
    {
      ...provider,
      settings: [
        issuer,
        flagField('client-id', signInRows.clientId),
        flagField('username-claim', signInRows.usernameClaim),
        flagField('groups-claim', signInRows.groupsClaim),
      ],
    },
    {
      id: 'groups',
      title: 'Groups',
      description: 'By their names at the provider. The API server must have RBAC among its modes.',
      settings: usualRoles.map((role) => groupsField(project, role)),
    },
  ];
};
