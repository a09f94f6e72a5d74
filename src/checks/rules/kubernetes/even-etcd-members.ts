import type { Rule } from '../../../findings/rule';
import { listed, shown } from '../../../findings/wording';

export default {
  id: 'even-etcd-members',
  severity: 'warning',
  explanation:
    'etcd needs a majority, so four members survive no more failures than three. Lists add up across classes; write ~members to replace one.',
  example:
    'parameters:\n  etcd:\n    server:\n      ~members:\n      - { name: ctl01, host: 10.20.0.11 }\n      - { name: ctl02, host: 10.20.0.12 }',
  needsRealLayers: true,

  *checkSettings({ spec: { etcd } }) {
    const members = etcd?.members.value ?? [];
    if (members.length === 0 || members.length % 2 === 1) return;
    const names = members.map(({ name, host }) => shown((name ?? host)?.value));
    yield {
      message: `etcd has an even number of members, ${members.length} (${listed(names, 'and', 6)}), so it survives no more failures than with ${members.length - 1}.`,
      path: etcd?.members.path,
      related: members.flatMap(({ host }) => (host ? [host.path] : [])),
    };
  },
} satisfies Rule;
