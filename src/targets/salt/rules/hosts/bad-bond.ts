import { changeValue, respell } from '../../../../findings/edit-entry';
import { nearest } from '../../../../findings/nearest';
import type { Rule } from '../../../../findings/rule';
import { suggesting, withType } from '../../../../findings/wording';
import { bondModes } from '../../../linux/keys';

export default {
  id: 'bad-bond',
  severity: 'error',
  explanation:
    'Salt takes a bond’s mode by name, such as 802.3ad, and fails on the bare number. balance-rr and balance-xor also need arp_ip_target. A member needs type: slave and the bond as its master.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens5:\n          enabled: true\n          type: slave\n          master: bond0\n        bond0:\n          enabled: true\n          type: bond\n          proto: manual\n          slaves: ens5\n          mode: 4',

  *checkSettings(node) {
    const { interfaces } = node.spec;
    for (const bond of interfaces.filter(({ type }) => type === 'bond')) {
      const path = [...bond.path, 'mode'];
      const [mode, text] = [node.value(path), node.text(path)];
      if (mode === undefined || text === undefined) continue;
      const name = bondModes.includes(text) ? text : /^\d$/.test(text) ? bondModes[Number(text)] : undefined;
      if (!name || typeof mode !== 'string') {
        const meant = name ?? (/lacp|802/i.test(text) ? '802.3ad' : nearest(text, bondModes)?.name);
        yield {
          message: `The mode of ${bond.name} is ${withType(mode)}, which Salt refuses, so the bond is not set up${suggesting(meant)}`,
          path,
          fix: name ? respell(path, mode, name) : meant === undefined ? undefined : changeValue(mode, meant),
        };
      } else if (
        ['balance-rr', 'balance-xor'].includes(name) &&
        node.value([...bond.path, 'arp_ip_target']) === undefined
      ) {
        yield {
          message: `The mode ${text} of ${bond.name} needs arp_ip_target, without which Salt refuses the bond.`,
          path,
        };
      }
      for (const { value: member, path: listing } of bond.lower.filter(({ tie }) => tie === 'member')) {
        const [master] = interfaces.find((each) => each.name === member)?.partOf ?? [];
        if (master === bond.name || !interfaces.some((each) => each.name === master)) continue;
        yield {
          message: `${bond.name} lists ${member}, whose master is ${master}, so it joins only one of the two bonds.`,
          path: listing,
          cause: member,
        };
      }
    }
  },
} satisfies Rule;
