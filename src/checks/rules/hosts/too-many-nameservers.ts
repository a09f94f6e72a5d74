import type { Rule } from '../../../findings/rule';
import { listed, shown } from '../../../findings/wording';

const used = 3;

export default {
  id: 'too-many-nameservers',
  severity: 'warning',
  explanation:
    'The C library asks only the first three nameservers. Lists add up across classes; write ~dns to replace one.',
  example:
    'parameters:\n  linux:\n    network:\n      resolv:\n        dns:\n        - 9.9.9.9\n        - 1.1.1.1',

  *checkSettings({ spec: { nameservers } }) {
    const names = nameservers.map(({ value }) => shown(value));
    const unused = names.slice(used);
    if (unused.length === 0) return;
    yield {
      message: `There are ${names.length} nameservers and only three are used (${names.slice(0, used).join(', ')}), so ${listed(unused, 'and', 8)} ${unused.length > 1 ? 'are' : 'is'} never asked.`,
      path: nameservers[used]?.path,
      isAboutKey: true,
      related: nameservers.map(({ path }) => path),
    };
  },
} satisfies Rule;
