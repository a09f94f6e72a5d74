import { dig } from '../../yaml/value';
import type { Scope } from '../cluster-node';
import { optionsOf, type FieldValue, type Input } from '../fields/input';
import type { Setting, Target } from '../fields/setting';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import { bondModes } from '../schema/linux-network-keys';
import { hasAddress, protoOf, setAddress, setGateway, setProto } from './addressing';
import {
  InterfaceEditor,
  interfacesOf,
  interfaceTargets,
  lowerDevices,
  type HostInterface,
} from './host-interface';
import { networkReferences } from './network-references';
import { renameInterface } from './rename-interface';
import { setMembers } from './stacking';

export const vlanId: Input = { kind: 'integer', min: 1, max: 4094 };

/** Salt refuses these modes without `arp_ip_target`. */
export const probingModes = ['balance-rr', 'balance-xor'];

const protoChoices = [
  { value: 'static', label: 'Static' },
  { value: 'dhcp', label: 'DHCP' },
  { value: 'manual', label: 'Manual (no address)' },
];

type Write = (editor: InterfaceEditor, value: FieldValue) => void;
type Details = Omit<Partial<Setting>, 'write'> & { readonly write?: Write };

/** The fields of one interface, which depend on its type and on what it has. */
export function interfaceSettings(project: Project, scope: Scope, each: HostInterface): Setting[] {
  const all = interfacesOf(project, scope);

  function field(key: string, label: string, input: Input, { write, ...details }: Details = {}): Setting {
    return {
      id: `${each.key}:${key}`,
      label,
      input,
      targets: interfaceTargets(scope, each.key, key),
      follow: false,
      ...details,
      write: write && ((draft, _, value) => write(new InterfaceEditor(draft, scope), value)),
    };
  }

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
      .filter((other) => other.key !== each.key && other.type !== 'slave')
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

  function members(label: string, noun: string, help: string): Setting {
    const suggestions = all.filter(({ key }) => key !== each.key).map(({ name }) => name);
    return field(
      'use_interfaces',
      label,
      { kind: 'list', noun, format: 'interface', suggestions },
      {
        help,
        deliberate: true,
        read: () => lowerDevices(each),
        write: (editor, names) => setMembers(editor, each, names as string[]),
      },
    );
  }

  function bonding(): Setting[] {
    const mode = dig(each.settings, 'mode');
    const targets = dig(each.settings, 'arp_ip_target');
    const probes = field(
      'arp_ip_target',
      'ARP targets',
      { kind: 'list', noun: 'ARP target', format: 'address', max: 16 },
      {
        optional: !probingModes.includes(String(mode)),
        help: 'Addresses that the bond probes to test its links. Only balance-rr and balance-xor need them.',
      },
    );
    return [
      members('NICs', 'NIC', 'The bond’s members. An address on one moves to the bond.'),
      field(
        'mode',
        'Mode',
        { kind: 'choice', choices: optionsOf(...bondModes) },
        {
          write(editor, chosen) {
            if (probingModes.includes(String(chosen)) && !targets) {
              throw new Refusal(`Salt wants an ARP target for ${chosen}. Add one below first.`);
            }
            editor.set([each.key, 'mode'], String(chosen));
          },
        },
      ),
      ...(mode === '802.3ad'
        ? [
            field(
              'lacp_rate',
              'LACP rate',
              { kind: 'choice', choices: optionsOf('slow', 'fast') },
              { optional: true },
            ),
          ]
        : []),
      probes,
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
    const details = [
      field('netmask', 'Netmask', offering('netmask')),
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
    ...(each.type === 'bond' ? bonding() : []),
    ...(each.type === 'bridge'
      ? [members('Ports', 'port', 'The bridged devices. An address on one moves to the bridge.')]
      : []),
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
