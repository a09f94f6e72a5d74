import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';

const path = ['etcd', 'server', 'members'];

export default {
  id: 'etcd-member-list',
  severity: 'error',
  explanation:
    'Every node that runs etcd must be in the member list, once. The upstream classes list exactly three, so any other number of control nodes needs ~members.',
  example:
    'parameters:\n  etcd:\n    server:\n      members:\n      - { name: ctl01, host: 10.20.0.11 }\n      - { name: ctl02, host: 10.20.0.12 }',
  needsRealLayers: true,

  *checkNode(node) {
    if (!node.isOn(['etcd', 'server', 'enabled']) || node.value(['etcd', 'server', 'proxy']) !== undefined)
      return;
    const members = node.items(path);
    const column = (key: string): (string | undefined)[] => members.map((member) => textOf(dig(member, key)));
    const [names, hosts] = [column('name'), column('host')];
    const index = names.findIndex((name, at) => names.indexOf(name) < at);
    if (index >= 0) {
      yield {
        message: `The etcd member ${names[index]} is listed twice, so etcd does not start.`,
        path: [...path, index, 'name'],
      };
    }
    const own = node.text(['linux', 'system', 'name']);
    if (
      members.length === 0 ||
      names.includes(own) ||
      hosts.includes(node.text(['etcd', 'server', 'bind', 'host']))
    )
      return;
    yield {
      message: `${own} runs etcd but is not among its members (${listed(names.map(String), 'and', 7)}), so etcd does not start there.`,
      path,
      related: [['linux', 'system', 'name']],
      cause: own,
    };
  },
} satisfies Rule;
