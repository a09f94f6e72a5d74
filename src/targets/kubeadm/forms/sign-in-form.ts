import { openPairsField, rawText } from '../../../edit/fields/field-value';
import {
  type Action,
  type Form,
  type FormSetting,
  type Question,
  type Section,
  textQuestion,
} from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import { type RoleKey, rowsIn, wholeCluster } from '../../../spec/setting';
import { entriesOf } from '../../../yaml/plain';
import { usualRoles } from '../../sign-in';
import { signInKey } from '../keys/sign-in-keys';
import { fieldAt, keysAt, removal, valueIn } from './field-at';

const groups = 'signIn:groups';

function namespacesField(project: Project, group: string): FormSetting {
  const keysOf = (...steps: string[]): RoleKey[] => keysAt(groups, group, 'namespaces', ...steps);
  return {
    ...fieldAt(groups, {}, group, 'namespaces'),
    input: { kind: 'pairs', noun: 'namespace', keyFormat: 'namespace', format: 'role' },
    ...openPairsField(project, wholeCluster, keysOf, ({ value }) => rawText(value)),
  };
}

function groupSection(project: Project, group: string): Section {
  const roles = fieldAt(groups, {}, group, 'clusterRoles');
  return {
    id: `group:${group}`,
    title: group,
    actions: [removal('group', group, wholeCluster, keysAt(groups, group))],
    settings: [
      {
        ...roles,
        // Even an empty list is written, so that the group stays while it gets a namespace instead.
        write: (draft, scope, value) => writeField(draft, scope, roles.keys, value as string[]),
      },
      namespacesField(project, group),
    ],
  };
}

const groupQuestions: readonly Question[] = [
  textQuestion('group', 'Group', 'group', 'Its name in the provider’s tokens, without the prefix.'),
  {
    id: 'role',
    label: 'Role',
    help: 'The ClusterRole that it has in the whole cluster.',
    input: { kind: 'text', format: 'role', suggestions: usualRoles },
    initial: 'view',
  },
];

function groupsSection(project: Project): Section {
  const names = entriesOf(valueIn(project, wholeCluster, groups)).flatMap(([name, each]) =>
    each === null ? [] : name,
  );
  const add: Action = {
    id: 'add-group',
    label: 'Add group',
    icon: 'add',
    questions: groupQuestions,
    run(draft, answers) {
      const { group, role } = answers as Record<'group' | 'role', string>;
      if (names.includes(group)) throw new Refusal(`${group} is here already. Add the role to its list.`);
      writeField(draft, wholeCluster, keysAt(groups, group, 'clusterRoles'), [role]);
      return `Add the group ${group}`;
    },
  };
  return {
    id: 'groups',
    title: 'Groups',
    description: 'What their members may do. The next run takes away a role that you remove.',
    settings: [],
    actions: [add],
    parts: names.map((name) => groupSection(project, name)),
  };
}

export const signInForm: Form = (project) => {
  const isOn = valueIn(project, wholeCluster, 'signIn:issuer') !== undefined;
  const fields = rowsIn(signInKey.children).map(({ path }) => fieldAt(`signIn:${path.join(':')}`));
  return [
    {
      id: 'provider',
      title: 'OpenID Connect',
      description: 'The admins’ kubeconfig keeps working beside it.',
      settings: isOn ? fields : fields.slice(0, 1),
    },
    ...(isOn ? [groupsSection(project)] : []),
  ];
};
