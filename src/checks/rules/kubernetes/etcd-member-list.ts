import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';

export default {
  id: 'etcd-member-list',
  severity: 'error',
  explanation:
    'Every node that runs etcd must be in the member list, once. The upstream classes list exactly three, so any other number of control nodes needs ~members.',
  example:
    'parameters:\n  etcd:\n    server:\n      members:\n      - { name: ctl01, host: 10.20.0.11 }\n      - { name: ctl02, host: 10.20.0.12 }',
  needsRealLayers: true,

  *checkNode({ spec: { etcd, hostname } }) {
    if (!etcd || etcd.isProxy) return;
    const members = etcd.members.value;
    const names = members.map(({ name }) => name?.value);
    const again = members.find(({ name }, index) => name && names.indexOf(name.value) < index)?.name;
    if (again)
      yield {
        message: `The etcd member ${again.value} is listed twice, so etcd does not start.`,
        path: again.path,
      };
    const own = hostname?.value;
    if (
      members.length === 0 ||
      names.includes(own) ||
      members.some(({ host }) => host?.value === etcd.host?.value)
    )
      return;
    yield {
      message: `${own} runs etcd but is not among its members (${listed(names.map(String), 'and', 7)}), so etcd does not start there.`,
      path: etcd.members.path,
      related: hostname && [hostname.path],
      cause: own,
    };
  },
} satisfies Rule;
