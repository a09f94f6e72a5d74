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

export function membersSetting(
  field: FieldMaker,
  each: HostInterface,
  all: readonly HostInterface[],
): Setting {
  const [label, noun] = each.type === 'bond' ? ['NICs', 'NIC'] : ['Ports', 'port'];
  const suggestions = all.filter(({ key }) => key !== each.key).map(({ name }) => name);
  return field(
    'use_interfaces',
    label,
    { kind: 'list', noun, format: 'interface', suggestions },
    {
      help: `The ${each.type}’s members. An address on one moves to the ${each.type}.`,
      deliberate: true,
      read: () => lowerDevices(each),
      restacks: true,
      edit: (editor, own, names) => setMembers(editor, own, names as string[]),
    },
  );
}

export function bondSettings(field: FieldMaker, each: HostInterface): Setting[] {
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
    field(
      'mode',
      'Mode',
      { kind: 'choice', choices: optionsOf(...bondModes) },
      {
        edit(editor, own, chosen) {
          if (probingModes.includes(String(chosen)) && !targets) {
            throw new Refusal(`Salt wants an ARP target for ${chosen}. Add one below first.`);
          }
          editor.set(own, { mode: String(chosen) });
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
