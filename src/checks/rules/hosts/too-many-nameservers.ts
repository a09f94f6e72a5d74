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

  *checkSettings(node) {
    const resolv = ['linux', 'network', 'resolv', 'dns'];
    const lists = node.value(resolv)
      ? [resolv]
      : node.interfaces.map(({ path }) => [...path, 'name_servers']);
    const entries = lists.flatMap((list) => node.items(list).map((_, index) => [...list, index]));
    // resolvconf, which joins the lists of the interfaces, drops repeats.
    const servers =
      lists[0] === resolv
        ? entries
        : entries.filter(
            (path, index) => entries.findIndex((other) => node.text(other) === node.text(path)) === index,
          );
    const unused = servers.slice(used).map((path) => shown(node.value(path)));
    if (unused.length === 0) return;
    const asked = servers.slice(0, used).map((path) => shown(node.value(path)));
    yield {
      message: `There are ${servers.length} nameservers and only three are used (${asked.join(', ')}), so ${listed(unused, 'and', 8)} ${unused.length > 1 ? 'are' : 'is'} never asked.`,
      path: servers[used],
      isAboutKey: true,
      related: servers,
    };
  },
} satisfies Rule;
