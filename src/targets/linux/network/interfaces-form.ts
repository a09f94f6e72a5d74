import type { Action, Answers, Form, Question } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { optionsOf, typedText } from '../../../spec/input';
import type { Interface } from '../../../spec/interface';
import { rowsIn } from '../../../spec/setting';
import { refuseOwned, setAddress } from './addressing';
import { followDevices } from './follow-devices';
import {
  addressingOf,
  inPlace,
  interfaceKeys,
  interfaceRow,
  interfacesByRole,
  interfacesOf,
  lowerDevices,
  sharedInterfaces,
} from './host-interface';
import { editInterfaces, type InterfaceEditor } from './interface-editor';
import { rowSetting, stackPrompts } from './interface-prompts';
import { interfaceSettings } from './interface-settings';
import { addInterface, memberDevices, removeInterface, setMembers } from './stacking';

const kinds: Readonly<Record<string, string>> = {
  eth: 'NIC',
  slave: 'NIC',
  bond: 'Bond',
  vlan: 'VLAN',
  bridge: 'Bridge',
};

/** The modes that need no further key, so that a new bond can start with them. */
function modeQuestion(project: Project, scope: Scope): Question {
  const { id, label, help, input } = rowSetting(project, scope, 'bond', 'mode');
  const needing = rowsIn(interfaceRow(project, 'bond')?.children).flatMap(
    (row) => row.requiredWhen?.mode ?? [],
  );
  const choices =
    input.kind === 'choice' ? input.choices.filter(({ value }) => !needing.includes(value)) : [];
  return { id, label, help, input: { kind: 'choice', choices }, initial: 'active-backup' };
}

function addActions(project: Project, scope: Scope): Action[] {
  const all = interfacesOf(project, scope);
  const asked = stackPrompts(project, scope);
  const numbered = (start: string): Question => ({
    ...asked.name,
    initial: [...all.keys(), all.length]
      .map((n) => start + n)
      .find((name) => all.every((each) => each.name !== name)),
  });
  const address = rowSetting(project, scope, 'nic', 'address');
  const action = (
    kind: string,
    questions: Question[],
    add: (editor: InterfaceEditor, answers: Answers) => Interface,
  ): Action => ({
    id: `add-${kind.toLowerCase()}`,
    label: `Add ${kind}`,
    icon: 'add',
    questions,
    run(draft, answers) {
      const edit = (editor: InterfaceEditor): void => {
        const added = add(editor, answers);
        if (answers.members) setMembers(editor, added, answers.members as string[]);
        if (answers.address) setAddress(editor, added, answers.address);
      };
      editInterfaces(draft, scope, edit, true);
      return `Add ${typedText(answers.name) || `${typedText(answers.parent)}.${Number(answers.tag)}`}`;
    },
  });
  const parents =
    asked.parent.input.kind === 'choice' ? asked.parent.input.choices.map(({ value }) => value) : [];
  const carrier =
    parents.find((name) => all.some((each) => each.name === name && each.type === 'bond')) ?? parents[0];
  const mode = modeQuestion(project, scope);
  return [
    action('NIC', [asked.name, address], (editor, { name }) => addInterface(editor, typedText(name), 'eth')),
    action('bond', [numbered('bond'), { ...asked.bond, initial: ['', ''] }, mode], (editor, answers) =>
      addInterface(editor, typedText(answers.name), 'bond', { mode: typedText(answers.mode) }),
    ),
    action('VLAN', [{ ...asked.parent, initial: carrier }, asked.tag, address], (editor, answers) => {
      const lower = editor.named(typedText(answers.parent));
      const [key, name] = [typedText(answers.parent), lower?.name].map(
        (each) => `${each}.${Number(answers.tag)}`,
      );
      return addInterface(editor, String(key), 'vlan', {
        ...(lower && name !== key && { name }),
        use_interfaces: [lower ? editor.rawName(lower) : typedText(answers.parent)],
      });
    }),
    action('bridge', [numbered('br'), { ...asked.bridge, initial: [''] }], (editor, { name }) =>
      addInterface(editor, typedText(name), 'bridge'),
    ),
  ];
}

/** Drops all that the scope says of its interfaces, where it has inherited ones to go back to. */
function resetActions(project: Project, scope: Scope): Action[] {
  const keys = interfaceKeys(scope);
  const { isOverride, layers } = readField(project, scope, keys, inPlace);
  // A role that merely adds to shared entries may be where its interfaces are defined.
  const isWide = scope.kind === 'role' || scope.kind === 'cluster';
  if (!isOverride || (isWide && !layers.some((layer) => layer.replaces))) return [];
  return [
    {
      id: 'reset-interfaces',
      label: 'Reset interfaces',
      icon: 'reset',
      confirm: 'Every interface and route that is set here goes, and the inherited ones apply again.',
      run(draft) {
        resetField(draft, scope, keys, inPlace);
        followDevices(draft, project);
        return 'Reset interfaces';
      },
    },
  ];
}

function describe(project: Project, each: Interface, all: readonly Interface[]): string {
  const { name, type = 'eth' } = each;
  const lower = lowerDevices(each);
  const upper = all.filter((other) => lowerDevices(other).includes(name)).map((other) => other.name);
  const owner = interfaceRow(project, name)?.ownedBy;
  const kind = owner ? `The ${owner.name}’s device` : Object.hasOwn(kinds, type) ? kinds[type] : type;
  return `${kind}${lower.length > 0 ? ` on ${lower.join(' and ')}` : ''}${upper.length > 0 ? `, under ${upper.join(' and ')}` : ''}.`;
}

/** Names the interfaces that the whole cluster cannot change as one. */
function describeUnshared(project: Project, scope: Scope): string | undefined {
  const shared = sharedInterfaces(project, scope);
  const others = interfacesByRole(project, scope)
    .flat()
    .filter(({ name }) => !shared.some((each) => each.name === name));
  const names = [...new Set(others.map(({ name }) => name))].join(', ');
  return names
    ? `Control and compute nodes differ on ${names}. Choose a role above to change these.`
    : undefined;
}

function removeAction(scope: Scope, gone: Interface, all: readonly Interface[]): Action {
  const members = memberDevices(all, gone).map(({ name }) => name);
  const heir: Question = {
    id: 'heir',
    label: 'NIC that takes over',
    help: `It gets the address of ${gone.name}, with its gateway, routes, nameservers and MTU, and any VIP.`,
    input: { kind: 'choice', choices: optionsOf(...members) },
    initial: members[0],
  };
  return {
    id: `remove:${gone.key}`,
    label: `Remove ${gone.name}`,
    icon: 'remove',
    questions: members.length > 1 && addressingOf(gone) ? [heir] : undefined,
    run(draft, answers) {
      const edit = (editor: InterfaceEditor): void => {
        const own = editor.named(gone.name);
        if (!own) return;
        refuseOwned(editor, own, 'be removed');
        const below = memberDevices(editor.all, own);
        const chosen = editor.named(typedText(answers.heir));
        removeInterface(editor, own, below.find(({ key }) => key === chosen?.key) ?? below[0]);
      };
      editInterfaces(draft, scope, edit, true);
      return `Remove ${gone.name}`;
    },
  };
}

/** One section with the actions, whose parts are the interfaces by key. */
export const interfacesForm: Form = (project, scope) => [
  {
    id: 'interfaces',
    title: 'Devices',
    description: describeUnshared(project, scope),
    settings: [],
    actions: [...addActions(project, scope), ...resetActions(project, scope)],
    parts: sharedInterfaces(project, scope).map((each, _, all) => ({
      id: each.key,
      title: each.name,
      description: describe(project, each, all),
      settings: interfaceSettings(project, scope, each),
      actions: [removeAction(scope, each, all)],
    })),
  },
];
