import { openPairsField, writeSetting } from '../../../edit/fields/field-value';
import {
  type Action,
  type Form,
  type FormSetting,
  type Section,
  sectionsOf,
  textQuestion,
} from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { type Row, rowsIn } from '../../../spec/setting';
import { escapeReferences } from '../../../yaml/edit';
import { entriesOf } from '../../../yaml/plain';
import { networkReferences } from '../../linux/network/network-references';
import { machineKey } from '../keys/machine-keys';
import { fieldAt, keysAt, valueIn } from './field-at';

function firstAddress(project: Project, scope: Scope): FormSetting {
  const setting: FormSetting = {
    ...fieldAt('machine:address'),
    input: { kind: 'text', format: 'host', references: networkReferences(project, scope, 'address') },
  };
  return {
    ...setting,
    write(draft, _, value) {
      if (typeof value === 'string' && value !== '' && scope.kind !== 'node')
        throw new Refusal('Each machine has an address of its own. Choose a network, or One node above.');
      writeSetting(draft, scope, setting, value);
    },
  };
}

function sysctls(project: Project, scope: Scope): FormSetting {
  return {
    ...fieldAt('machine:sysctl', { format: 'line' }),
    ...openPairsField(project, scope, (...key) => keysAt('machine:sysctl', ...key)),
  };
}

function adminsSection(project: Project, scope: Scope): Section {
  const admins = entriesOf(valueIn(project, scope, 'machine:admins')).map(([name]) => name);
  const add: Action = {
    id: 'add-admin',
    label: 'Add admin',
    icon: 'add',
    questions: [
      textQuestion('name', 'Name', 'name', 'Whose key it is.'),
      textQuestion('key', 'Public key', 'publicKey', 'The line in a file such as ~/.ssh/id_ed25519.pub.'),
    ],
    run(draft, answers) {
      const { name, key } = answers as Record<'name' | 'key', string>;
      if (admins.includes(name)) throw new Refusal(`${name} is here already. Add the key to that list.`);
      writeField(draft, scope, keysAt('machine:admins', name), [escapeReferences(key)]);
      return `Add the admin ${name}`;
    },
  };
  return {
    id: 'admins',
    title: 'Admins',
    description: 'They can sign in as that user. The keys that the account has already are kept.',
    actions: [add],
    settings: admins.map((name) => fieldAt('machine:admins', { label: name }, name)),
  };
}

export const machinesForm: Form = (project, scope) => {
  const fieldOf = ({ path: [name] }: Row): FormSetting => {
    if (name === 'address') return firstAddress(project, scope);
    return name === 'sysctl' ? sysctls(project, scope) : fieldAt(`machine:${String(name)}`);
  };
  return sectionsOf(rowsIn(machineKey.children), fieldOf).toSpliced(1, 0, adminsSection(project, scope));
};
