import type { Rule } from '../../../findings/rule';
import { shown } from '../../../findings/wording';
import { isUnresolved } from '../../../spec/sourced';

export default {
  id: 'bad-vlan',
  severity: 'error',
  explanation:
    'A VLAN takes its device and its id from its name, as in bond0.10, and the id is from 1 to 4094.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4.5000:\n          enabled: true\n          type: vlan\n          proto: manual',

  *checkSettings({ spec }) {
    for (const each of spec.interfaces) {
      const id = /\.([^.]*)$/.exec(each.name)?.[1];
      if (
        (each.type !== 'vlan' && !(each.type === 'eth' && /^\d+$/.test(id ?? ''))) ||
        isUnresolved(each.name)
      )
        continue;
      const common = { path: each.namePath, isAboutKey: each.name === each.key };
      if (id === undefined) {
        yield {
          ...common,
          message: `The VLAN ${each.name} is not named DEVICE.ID, so it has no raw device and does not come up.`,
        };
      } else if (!/^\d+$/.test(id) || Number(id) < 1 || Number(id) > 4094) {
        const message = `The VLAN id ${shown(id)} of ${each.name} is not from 1 to 4094, so the interface does not come up.`;
        yield { ...common, message, part: (piece) => piece === id };
      }
    }
  },
} satisfies Rule;
