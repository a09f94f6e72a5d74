import type { PillarKey } from '../../../../spec/pillar-key';
import type { Line } from '../../../../spec/preview';
import { isList } from '../../../../yaml/value';
import type { LinkState } from './link-state';
import { optionLine } from './option-line';
import { integerOf, words } from './salt-values';

const timers = ['downdelay', 'miimon', 'updelay'];

/** What Salt looks at in each mode, in the order of the kernel's numbers for them. */
const modes: [name: string, options: string[]][] = [
  ['balance-rr', ['arp_interval', 'arp_ip_target']],
  ['active-backup', [...timers, 'primary']],
  ['balance-xor', ['arp_interval', 'arp_ip_target', 'xmit_hash_policy']],
  ['broadcast', [...timers, 'use_carrier']],
  ['802.3ad', [...timers, 'ad_select', 'lacp_rate', 'use_carrier', 'xmit_hash_policy']],
  ['balance-tlb', [...timers, 'primary', 'use_carrier']],
  ['balance-alb', [...timers, 'primary', 'use_carrier']],
];

const defaults: Record<string, string> = {
  ad_select: '0',
  arp_interval: '250',
  downdelay: '200',
  lacp_rate: '0',
  miimon: '100',
  updelay: '0',
  use_carrier: 'on',
};

const hashPolicies = ['layer2', 'layer2+3', 'layer3+4'];

export function bondOptions({ key: link, settings }: LinkState): Line[] {
  const mode = settings.get('mode') ?? link.at('mode');
  const number = modes.findIndex(([name], index) => mode.value === name || mode.value === String(index));
  const options = modes[number]?.[1];
  if (!options) {
    const names = modes.map(([name]) => name).join(', ');
    mode.fail('bad-value', `is ${mode.text()}, and Salt takes a bond’s mode only by name: ${names}`);
    return [];
  }
  return [...options, 'mode', 'slaves'].sort().flatMap((option) => {
    if (option === 'mode') return optionLine('bond-mode', String(number), mode);
    const key = settings.get(option === 'xmit_hash_policy' ? 'hashing-algorithm' : option);
    if (key) return optionLine(`bond-${option}`, optionValue(option, key), key);
    if (option === 'arp_ip_target')
      link.at(option).fail('missing-key', `is not set, and ${mode.text()} needs it`);
    return optionLine(`bond-${option}`, defaults[option]);
  });
}

function optionValue(option: string, key: PillarKey): string | undefined {
  const { value } = key;
  if (option === 'arp_ip_target') {
    const isTargets = isList(value) && value.length <= 16 && value.every((item) => typeof item === 'string');
    if (isTargets) return value.join(',');
    key.expected('a list of up to 16 addresses');
  } else if (option === 'xmit_hash_policy') {
    if (!hashPolicies.includes(key.text()))
      key.fail('bad-value', `must be one of ${hashPolicies.join(', ')}`);
  } else if (option === 'lacp_rate' && (value === 'fast' || value === 'slow')) {
    return value === 'fast' ? '1' : '0';
  } else if (option in defaults && integerOf(key) === undefined) {
    key.expected('a number');
  }
  return words(key);
}
