import type { Scope } from '../cluster-node';
import { optionsOf, type Input } from '../fields/input';
import type { Setting, Target } from '../fields/setting';
import type { Project } from '../project';
import { hasAddress, protoOf, setAddress, setGateway, setProto } from './addressing';
import {
  InterfaceEditor,
  interfacesOf,
  interfaceTargets,
  lowerDevices,
  type HostInterface,
} from './host-interface';
import { fieldMaker } from './interface-field';
import { bondSettings, bridgeSettings } from './member-settings';
import { networkReferences } from './network-references';
import { renameInterface } from './rename-interface';
import { followVrouterAddress, vhost } from './vrouter-device';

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
            write: (editor, name) => renameInterface(editor, each, String(name)),
          },
        ),
      ];
    }
    const parents = all
      .filter((other) => other.key !== each.key && other.type !== 'slave' && other.name !== vhost)
      .map(({ name }) => name);
    return [
      field(
        'use_interfaces',
        'Parent',
        { kind: 'choice', choices: optionsOf(...parents) },
        {
          help: 'The device that carries the tagged traffic.',
          deliberate: true,
          read: () => parent,
          write(editor, chosen) {
            const device = editor.named(String(chosen));
            editor.set([each.key, 'use_interfaces'], [device ? editor.rawName(device) : String(chosen)]);
            renameInterface(editor, each, `${chosen}.${id}`);
          },
        },
      ),
      field('name', 'VLAN id', vlanId, {
        help: `The tag on the wire. It is part of the device’s name, ${each.name}.`,
        deliberate: true,
        read: () => id ?? '',
        write: (editor, tag) => renameInterface(editor, each, `${parent}.${Number(tag)}`),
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
    const settle: Setting['settle'] = (draft) =>
      followVrouterAddress(new InterfaceEditor(draft, scope), each);
    const details = [
      field('netmask', 'Netmask', offering('netmask'), { settle }),
      field('gateway', 'Gateway', offering('gateway'), {
        optional: true,
        write: (editor, gateway) => setGateway(editor, each, gateway),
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
          write: (editor, proto) => setProto(editor, each, String(proto)),
        },
      ),
      field('address', 'Address', offering('address'), {
        help:
          scope.kind === 'node'
            ? 'The node’s address on a network, or a typed one.'
            : 'Each node’s own address on a network. A typed one is the same on all of them.',
        optional: !hasAddress(each),
        followers: together('proto', 'netmask', 'gateway'),
        write: (editor, address) => address === '' || setAddress(editor, each, address),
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
    ...(each.type === 'bond' ? bondSettings(field, each, all) : []),
    ...(each.type === 'bridge' ? bridgeSettings(field, each, all) : []),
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
