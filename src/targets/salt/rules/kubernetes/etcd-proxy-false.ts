import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { shown } from '../../../../findings/wording';
import { isTruthy } from '../../../../yaml/python';

export default {
  id: 'etcd-proxy-false',
  severity: 'error',
  explanation:
    'The etcd formula only asks whether proxy is there, so any value turns the proxy on. Leave the key out.',
  example: 'parameters:\n  etcd:\n    server:\n      proxy: false',

  *checkSettings(node) {
    const path = ['etcd', 'server', 'proxy'];
    const value = node.value(path);
    if (value === undefined || (isTruthy(value) && value !== 'off')) return;
    yield {
      message: `etcd:server:proxy is ${shown(value)}, which turns the proxy on, so this node is no etcd member.`,
      path,
      isAboutKey: true,
      fix: removeKey('proxy'),
    };
  },
} satisfies Rule;
