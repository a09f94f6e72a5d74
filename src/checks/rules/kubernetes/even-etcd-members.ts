import type { Rule } from '../../../findings/rule';
import { listed, shown } from '../../../findings/wording';
import { dig } from '../../../yaml/value';

const path = ['etcd', 'server', 'members'];

export default {
  id: 'even-etcd-members',
  severity: 'warning',
  explanation:
    'etcd needs a majority, so four members survive no more failures than three. Lists add up across classes; write ~members to replace one.',
  example:
    'parameters:\n  etcd:\n    server:\n      ~members:\n      - { name: ctl01, host: 10.20.0.11 }\n      - { name: ctl02, host: 10.20.0.12 }',
  needsRealLayers: true,

  *checkSettings(node) {
    const members = node.isOn(['etcd', 'server', 'enabled']) ? node.items(path) : [];
    if (members.length === 0 || members.length % 2 === 1) return;
    const names = members.map((member) => shown(dig(member, 'name') ?? dig(member, 'host')));
    yield {
      message: `etcd has an even number of members, ${members.length} (${listed(names, 'and', 6)}), so it survives no more failures than with ${members.length - 1}.`,
      path,
      related: members.map((_, index) => [...path, index, 'host']),
    };
  },
} satisfies Rule;
