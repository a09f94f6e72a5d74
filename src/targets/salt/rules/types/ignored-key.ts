import { removeKey } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, shown } from '../../../../findings/wording';

export default {
  id: 'ignored-key',
  severity: 'warning',
  explanation:
    'Some keys look as if they should work, and no revision of the formula reads them: a route’s metric and etcd’s bind:port are two.',
  example: 'parameters:\n  etcd:\n    server:\n      bind:\n        port: 2379',
  ownFilesOnly: true,

  checkKey({ key, path, value }) {
    if (!key?.unread || key.movedTo || (path[0] === 'etcd' && value === 4001)) return undefined;
    return {
      message: `${keyName(path)} is ${shown(value)}, but the formula never reads that key, so it has no effect.`,
      path,
      isAboutKey: true,
      fix: removeKey(String(path.at(-1))),
    };
  },
} satisfies Rule;
