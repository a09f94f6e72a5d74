import type { Rule } from '../../../../findings/rule';
import { listed, shown } from '../../../../findings/wording';

const options = {
  lacp_rate: ['slow', 'fast'],
  'hashing-algorithm': ['layer2', 'layer2+3', 'layer3+4', 'encap2+3', 'encap3+4'],
};

export default {
  id: 'ignored-bond-option',
  severity: 'warning',
  explanation:
    'netplan passes any LACP rate or hash policy on, and systemd-networkd ignores one that it does not know.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        bond0:\n          type: bond\n          proto: manual\n          mode: 802.3ad\n          lacp_rate: quick',

  *checkSettings(node) {
    for (const bond of node.spec.interfaces.filter(({ type }) => type === 'bond')) {
      for (const [name, choices] of Object.entries(options)) {
        const path = [...bond.path, name];
        const text = node.text(path);
        if (text !== undefined && !choices.includes(text))
          yield {
            message: `The ${name} of ${bond.name} is ${shown(text)} and not ${listed(choices, 'or', 5)}, so the bond keeps its default.`,
            path,
          };
      }
    }
  },
} satisfies Rule;
