import { dig } from '../../yaml/value';
import { optionsOf } from '../fields/input';
import type { Setting } from '../fields/setting';
import { Refusal } from '../outcome';
import { bondModes } from '../schema/linux-network-keys';
import { lowerDevices, type HostInterface } from './host-interface';
import type { FieldMaker } from './interface-field';
import { setMembers } from './stacking';

/** Salt refuses these modes without `arp_ip_target`. */
export const probingModes = ['balance-rr', 'balance-xor'];

type Words = readonly [label: string, noun: string, help: string];

function members(
  field: FieldMaker,
  each: HostInterface,
  all: readonly HostInterface[],
  [label, noun, help]: Words,
): Setting {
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

export function bondSettings(
  field: FieldMaker,
  each: HostInterface,
  all: readonly HostInterface[],
): Setting[] {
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
    members(field, each, all, ['NICs', 'NIC', 'The bond’s members. An address on one moves to the bond.']),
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

export function bridgeSettings(
  field: FieldMaker,
  each: HostInterface,
  all: readonly HostInterface[],
): Setting[] {
  return [
    members(field, each, all, [
      'Ports',
      'port',
      'The bridged devices. An address on one moves to the bridge.',
    ]),
  ];
}
