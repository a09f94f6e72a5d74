import type { Scope } from '../cluster-node';
import { optionsOf, type Input } from '../fields/input';
import type { Setting, Target } from '../fields/setting';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import { setAddress, setGateway, setProto } from './addressing';
import { followDevices } from './follow-devices';
import {
  hasAddress,
  interfacesOf,
  interfaceTargets,
  lowerDevices,
  protoOf,
  vhost,
  type HostInterface,
} from './host-interface';
import { editInterfaces } from './interface-editor';
import { fieldMaker } from './interface-field';
import { bondSettings, membersSetting } from './member-settings';
import { networkReferences } from './network-references';
import { renameInterface } from './rename-interface';
import { isBuiltOn } from './stacking';

/** The devices that may carry a VLAN. */
export function vlanParents(all: readonly HostInterface[]): string[] {
  return all.filter(({ type, name }) => type !== 'slave' && name !== vhost).map(({ name }) => name);
}

export const vlanId: Input = { kind: 'integer', min: 1, max: 4094 };

const protoChoices = [
  { value: 'static', label: 'Static' },
  { value: 'dhcp', label: 'DHCP' },
  { value: 'manual', label: 'Manual (no address)' },
];

/** The fields of one interface, which depend on its type and on what it has. */
export function interfaceSettings(project: Project, scope: Scope, each: HostInterface): Setting[] {
  const all = interfacesOf(project, scope);
  const field = fieldMaker(scope, each);

  function naming(): Setting[] {
    const [, parent, id] = (each.type === 'vlan' && /^(.+)\.(\d+)$/.exec(each.name)) || [];
    if (parent === undefined) {
      return [
        field(
          'name',
          'Device name',
          { kind: 'text', format: 'interface' },
          {
            help: 'Its name on the node. What is built on it follows.',
            deliberate: true,
            follow: true,
            read: () => each.name,
            write: (draft, _, name) => renameInterface(draft, scope, each, String(name)),
          },
        ),
      ];
    }
    const parents = vlanParents(all).filter((name) => name !== each.name);
    return [
      field(
        'use_interfaces',
        'Parent',
        { kind: 'choice', choices: optionsOf(...parents) },
        {
          help: 'The device that carries the tagged traffic.',
          deliberate: true,
          read: () => parent,
          write(draft, _, chosen) {
            editInterfaces(draft, scope, (editor) => {
              const device = editor.named(String(chosen));
              if (!device || isBuiltOn(editor, device, each.name))
                throw new Refusal(`${each.name} cannot be built on itself.`);
              editor.set(each, { use_interfaces: [editor.rawName(device)] });
            });
            renameInterface(draft, scope, each, `${chosen}.${id}`);
          },
        },
      ),
      field('name', 'VLAN id', vlanId, {
        help: `The tag on the wire. It is part of the device’s name, ${each.name}.`,
        deliberate: true,
        read: () => id ?? '',
        write: (draft, _, tag) => renameInterface(draft, scope, each, `${parent}.${Number(tag)}`),
      }),
    ];
  }

  function addressing(): Setting[] {
    const offering = (fact: 'address' | 'netmask' | 'gateway'): Input => ({
      kind: 'text',
      format: fact === 'netmask' ? fact : 'address',
      references: networkReferences(project, scope, 'all', fact),
    });
    const together = (...keys: string[]): Target[] =>
      keys.flatMap((key) => interfaceTargets(scope, each.key, key));
    const settle: Setting['settle'] = (draft) => followDevices(draft, draft.before);
    const details = [
      field('netmask', 'Netmask', offering('netmask'), { settle }),
      field('gateway', 'Gateway', offering('gateway'), {
        optional: true,
        edit: setGateway,
      }),
    ];
    return [
      field(
        'proto',
        'Addressing',
        { kind: 'choice', choices: protoChoices },
        {
          help: 'How the interface gets its address.',
          followers: together('address', 'netmask', 'gateway'),
          read: () => protoOf(each),
          edit: (editor, own, proto) => setProto(editor, own, String(proto)),
          settle,
        },
      ),
      field('address', 'Address', offering('address'), {
        help:
          scope.kind === 'node'
            ? 'The node’s address on a network, or a typed one.'
            : 'Each node’s own address on a network. A typed one is the same on all of them.',
        optional: !hasAddress(each),
        followers: together('proto', 'netmask', 'gateway'),
        edit: (editor, own, address) => address === '' || setAddress(editor, own, address),
        settle,
      }),
      ...(hasAddress(each) ? details : []),
    ];
  }

  const isMember =
    each.type === 'slave' ||
    all.some((other) => other.type === 'bridge' && lowerDevices(other).includes(each.name));
  const isAddressable = !isMember || hasAddress(each);
  const nameservers = field(
    'name_servers',
    'Nameservers',
    { kind: 'list', noun: 'nameserver', format: 'address', max: 3 },
    { optional: true },
  );
  return [
    ...naming(),
    ...(['bond', 'bridge'].includes(each.type) ? [membersSetting(field, each, all)] : []),
    ...(each.type === 'bond' ? bondSettings(field, each) : []),
    ...(isAddressable ? addressing() : []),
    field('mtu', 'MTU', { kind: 'integer', min: 68, max: 65536 }, { optional: true }),
    ...(isAddressable ? [nameservers] : []),
    field(
      'pre_up_cmds',
      'Pre-up commands',
      { kind: 'list', noun: 'command', format: 'command' },
      {
        optional: true,
        help: 'Shell commands to run before the interface comes up. Salt up to 3000 writes them, and 3006 drops them.',
      },
    ),
    field('enabled', 'Up at boot', { kind: 'switch' }),
  ];
}
