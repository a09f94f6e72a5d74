import type { Scope } from '../cluster-node';
import { optionsOf } from '../fields/input';
import { readField } from '../fields/read-field';
import { overrideIn, resetField } from '../fields/reset-field';
import type { Action, Answers, Form, Question, Section } from '../fields/setting';
import { Vantage } from '../fields/vantage';
import type { Project } from '../project';
import { bondModes } from '../schema/linux-network-keys';
import { setAddress } from './addressing';
import {
  InterfaceEditor,
  interfacesOf,
  interfaceTargets,
  lowerDevices,
  type HostInterface,
} from './host-interface';
import { interfaceSettings, vlanId } from './interface-settings';
import { probingModes } from './member-settings';
import { networkReferences } from './network-references';
import { addInterface, installBridgeTools, removeInterface, setMembers } from './stacking';
import { vipInterfaceTargets } from './vip-interface';
import { vhost, vrouterTargets } from './vrouter-device';

const kinds: Readonly<Record<string, string>> = {
  eth: 'NIC',
  slave: 'NIC',
  bond: 'Bond',
  vlan: 'VLAN',
  bridge: 'Bridge',
};

function addActions(project: Project, scope: Scope): Action[] {
  const all = interfacesOf(project, scope);
  const names = all.filter(({ type, name }) => type !== 'slave' && name !== vhost).map(({ name }) => name);
  const nameQuestion = (stem?: string): Question => ({
    id: 'name',
    label: 'Device name',
    help: 'Its name on the node.',
    input: { kind: 'text', format: 'interface' },
    initial:
      stem && [...all.keys(), all.length].map((n) => `${stem}${n}`).find((name) => !names.includes(name)),
  });
  const membersQuestion = (label: string, noun: string, rows: number): Question => ({
    id: 'members',
    label,
    help: 'An address on one of them moves to the new interface, with its routes.',
    input: { kind: 'list', noun, format: 'interface', suggestions: names },
    initial: Array<string>(rows).fill(''),
  });
  const address: Question = {
    id: 'address',
    label: 'Address',
    help: 'Each node’s address on a network, a typed one, or none.',
    input: {
      kind: 'text',
      format: 'address',
      references: networkReferences(project, scope, 'all', 'address'),
    },
    optional: true,
  };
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
      const editor = new InterfaceEditor(draft, scope);
      const added = add(editor, answers);
      if (answers.members) setMembers(editor, added, answers.members as string[]);
      if (answers.address) setAddress(editor, added, answers.address);
      return `Add ${added.name}`;
    },
  });
  const mode: Question = {
    id: 'mode',
    label: 'Mode',
    help: 'active-backup needs nothing of the switch; 802.3ad is LACP.',
    input: {
      kind: 'choice',
      choices: optionsOf(...bondModes.filter((each) => !probingModes.includes(each))),
    },
    initial: 'active-backup',
  };
  const parent: Question = {
    id: 'parent',
    label: 'Parent',
    help: 'The device that carries the tagged traffic.',
    input: { kind: 'choice', choices: optionsOf(...names) },
    initial: all.find(({ type }) => type === 'bond')?.name ?? names[0],
  };
  const tag: Question = { id: 'tag', label: 'VLAN id', help: 'The tag on the wire.', input: vlanId };
  return [
    action('NIC', [nameQuestion(), address], (editor, { name }) => addInterface(editor, String(name), 'eth')),
    action('bond', [nameQuestion('bond'), membersQuestion('NICs', 'NIC', 2), mode], (editor, answers) =>
      addInterface(editor, String(answers.name), 'bond', { mode: answers.mode }),
    ),
    action('VLAN', [parent, tag, address], (editor, answers) => {
      const lower = all.filter(({ name }) => name === answers.parent).map((each) => editor.rawName(each));
      return addInterface(editor, `${answers.parent}.${Number(answers.tag)}`, 'vlan', {
        use_interfaces: lower,
      });
    }),
    action('bridge', [nameQuestion('br'), membersQuestion('Ports', 'port', 1)], (editor, { name }) => {
      installBridgeTools(editor);
      return addInterface(editor, String(name), 'bridge');
    }),
  ];
}

/** Drops all that the scope says of its interfaces, where it has inherited ones to go back to. */
function resetActions(project: Project, scope: Scope): Action[] {
  const targets = interfaceTargets(scope);
  const vantage = Vantage.of(project, scope);
  const { sites, layers } = readField(project, scope, targets, { follow: false });
  const hasOverride = sites.some((site) => site.probes.some((probe) => overrideIn(vantage, site, probe)));
  // A role that merely adds to shared entries may be where its interfaces are defined.
  if (!hasOverride || (scope.kind === 'role' && !layers.some((layer) => layer.replaces))) return [];
  return [
    {
      id: 'reset-interfaces',
      label: 'Reset interfaces',
      icon: 'reset',
      confirm: 'Every interface and route that is set here goes, and the inherited ones apply again.',
      run(draft) {
        resetField(draft, scope, targets, { follow: false });
        if (scope.kind !== 'role') {
          resetField(draft, scope, vipInterfaceTargets(project));
          resetField(draft, scope, vrouterTargets, { follow: false });
        }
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

function interfaceSection(project: Project, scope: Scope, each: HostInterface): Section {
  const remove: Action = {
    id: `remove:${each.key}`,
    label: `Remove ${each.name}`,
    icon: 'remove',
    run(draft) {
      removeInterface(new InterfaceEditor(draft, scope), each);
      return `Remove ${each.name}`;
    },
  };
  return {
    id: each.key,
    title: each.name,
    description: describe(each, interfacesOf(project, scope)),
    settings: interfaceSettings(project, scope, each),
    actions: [remove],
  };
}

/** One section with the actions, whose parts are the interfaces by key. */
export const interfacesForm: Form = (project, scope) => [
  {
    id: 'interfaces',
    title: 'Devices',
    settings: [],
    actions: [...addActions(project, scope), ...resetActions(project, scope)],
    parts: interfacesOf(project, scope).map((each) => interfaceSection(project, scope, each)),
  },
];
