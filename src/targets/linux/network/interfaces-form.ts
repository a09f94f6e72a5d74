import type { Draft } from '../../../edit/draft';
import type { Action, Answers, Form, Question } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { optionsOf } from '../../../spec/input';
import { roleKey } from '../../../spec/setting';
import { dig } from '../../../yaml/value';
import { refuseVrouter, setAddress } from './addressing';
import { followDevices } from './follow-devices';
import {
  addressingOf,
  type HostInterface,
  interfaceKeys,
  interfacesOf,
  lowerDevices,
  pillarOf,
  vhost,
} from './host-interface';
import { editInterfaces, type InterfaceEditor } from './interface-editor';
import { interfacePrompts } from './interface-prompts';
import { interfaceSettings } from './interface-settings';
import { addInterface, membersOf, removeInterface, setMembers } from './stacking';
import { wiringsOf } from './wirings';

const kinds: Readonly<Record<string, string>> = {
  eth: 'NIC',
  slave: 'NIC',
  bond: 'Bond',
  vlan: 'VLAN',
  bridge: 'Bridge',
};

/** The formula installs the tools for bridges only when `bridge` says anything but `none`. */
function followBridges(draft: Draft, scope: Scope): void {
  const { project } = draft;
  const keys = [roleKey('all', 'linux:network:bridge')];
  const hasBridge = (each: Scope): boolean =>
    interfacesOf(project, each).some(({ type }) => type === 'bridge');
  const tools = dig(pillarOf(project, scope), 'linux', 'network', 'bridge') ?? 'none';
  if (hasBridge(scope) && tools === 'none') writeField(draft, scope, keys, 'linux', { follow: false });
  const model = ScopedModel.of(project, scope);
  const isOwn = readField(project, scope, keys).layers.every((layer) => model.ownsLayer(layer));
  if (tools !== 'linux' || !isOwn || hasBridge(scope)) return;
  const others = wiringsOf(project).filter((each) => hasBridge(each.scope));
  unsetField(draft, scope, keys);
  for (const each of others) followBridges(draft, each.scope);
}

function addActions(project: Project, scope: Scope): Action[] {
  const all = interfacesOf(project, scope);
  const asked = interfacePrompts(project, scope);
  const numbered = (start: string): Question => ({
    ...asked.name,
    initial: [...all.keys(), all.length]
      .map((n) => start + n)
      .find((name) => all.every((each) => each.name !== name)),
  });
  const address = { ...asked.address, optional: true };
  const action = (
    kind: string,
    questions: Question[],
    add: (editor: InterfaceEditor, answers: Answers) => HostInterface,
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
      if (kind === 'bridge') followBridges(draft, scope);
      return `Add ${answers.name ?? `${answers.parent}.${Number(answers.tag)}`}`;
    },
  });
  const mode = { ...asked.mode, initial: 'active-backup' };
  const carrier =
    all.find(({ type }) => type === 'bond') ??
    all.find(({ type, name }) => type !== 'slave' && name !== vhost);
  return [
    action('NIC', [asked.name, address], (editor, { name }) => addInterface(editor, String(name), 'eth')),
    action('bond', [numbered('bond'), { ...asked.bond, initial: ['', ''] }, mode], (editor, answers) =>
      addInterface(editor, String(answers.name), 'bond', { mode: String(answers.mode) }),
    ),
    action('VLAN', [{ ...asked.parent, initial: carrier?.name }, asked.tag, address], (editor, answers) => {
      const lower = editor.named(String(answers.parent));
      const [key, name] = [answers.parent, lower?.name].map((each) => `${each}.${Number(answers.tag)}`);
      return addInterface(editor, String(key), 'vlan', {
        ...(lower && name !== key && { name }),
        use_interfaces: [lower ? editor.rawName(lower) : String(answers.parent)],
      });
    }),
    action('bridge', [numbered('br'), { ...asked.bridge, initial: [''] }], (editor, { name }) =>
      addInterface(editor, String(name), 'bridge'),
    ),
  ];
}

/** Drops all that the scope says of its interfaces, where it has inherited ones to go back to. */
function resetActions(project: Project, scope: Scope): Action[] {
  const keys = interfaceKeys(scope);
  const { isOverride, layers } = readField(project, scope, keys, { follow: false });
  // A role that merely adds to shared entries may be where its interfaces are defined.
  if (!isOverride || (scope.kind === 'role' && !layers.some((layer) => layer.replaces))) return [];
  return [
    {
      id: 'reset-interfaces',
      label: 'Reset interfaces',
      icon: 'reset',
      confirm: 'Every interface and route that is set here goes, and the inherited ones apply again.',
      run(draft) {
        resetField(draft, scope, keys, { follow: false });
        followBridges(draft, scope);
        followDevices(draft, project);
        return 'Reset interfaces';
      },
    },
  ];
}

function describe(each: HostInterface, all: readonly HostInterface[]): string {
  const lower = lowerDevices(each);
  const upper = all.filter((other) => lowerDevices(other).includes(each.name)).map(({ name }) => name);
  const type = Object.hasOwn(kinds, each.type) ? kinds[each.type] : each.type;
  const kind = each.name === vhost ? 'The vRouter’s device' : type;
  return `${kind}${lower.length > 0 ? ` on ${lower.join(' and ')}` : ''}${upper.length > 0 ? `, under ${upper.join(' and ')}` : ''}.`;
}

function removeAction(scope: Scope, gone: HostInterface, all: readonly HostInterface[]): Action {
  const members = membersOf(all, gone).map(({ name }) => name);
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
        refuseVrouter(editor, own, 'be removed');
        const below = membersOf(editor.all, own);
        const chosen = editor.named(String(answers.heir));
        removeInterface(editor, own, below.find(({ key }) => key === chosen?.key) ?? below[0]);
      };
      editInterfaces(draft, scope, edit, true);
      if (gone.type === 'bridge') followBridges(draft, scope);
      return `Remove ${gone.name}`;
    },
  };
}

/** One section with the actions, whose parts are the interfaces by key. */
export const interfacesForm: Form = (project, scope) => [
  {
    id: 'interfaces',
    title: 'Devices',
    settings: [],
    actions: [...addActions(project, scope), ...resetActions(project, scope)],
    parts: interfacesOf(project, scope).map((each, _, all) => ({
      id: each.key,
      title: each.name,
      description: describe(each, all),
      settings: interfaceSettings(project, scope, each),
      actions: [removeAction(scope, each, all)],
    })),
  },
];
