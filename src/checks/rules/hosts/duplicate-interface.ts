import type { Rule } from '../../../findings/rule';

export default {
  id: 'duplicate-interface',
  severity: 'error',
  explanation:
    'Salt names the state of an interface after its device, so two entries for one device do not compile.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        storage:\n          enabled: true\n          type: eth\n          name: ens4',

  *checkSettings({ spec: { interfaces }, target }) {
    for (const each of interfaces) {
      const first = interfaces.find(({ name }) => name === each.name);
      if (!first || first === each) continue;
      const blamed = each.name === each.key ? first : each;
      yield {
        message: `The entries ${first.key} and ${each.key} both describe the device ${each.name}, so ${target.label} cannot compile the node’s network.`,
        path: blamed.namePath,
      };
    }
  },
} satisfies Rule;
