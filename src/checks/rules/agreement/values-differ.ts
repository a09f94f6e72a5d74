import { blame } from '../../../findings/blame';
import type { Rule } from '../../../findings/rule';
import { keyName, shown } from '../../../findings/wording';
import { groupBy } from '../../../spec/group-by';
import { witnesses } from '../../facts/witnesses';

export default {
  id: 'values-differ',
  severity: 'error',
  explanation:
    'Some settings have one value in a cluster, whichever node or key gives it: a VIP’s VRRP id and password, etcd’s token and TLS, the API’s credentials and endpoint, the pod and service ranges, and the address and domain of the cluster’s DNS.',
  example: 'parameters:\n  etcd:\n    server:\n      token: ${linux:system:name}-Xk27pQw9',

  *checkCluster(cluster) {
    const all = witnesses(cluster).flatMap((node) =>
      node.spec.sharedSettings.map((setting) => ({ node, ...setting })),
    );
    for (const settings of groupBy(all, ({ name }) => name).values()) {
      // A default, or else the commonest value, is taken for the one that was meant.
      const [meant, ...others] = [...groupBy(settings, ({ value }) => value).values()].sort(
        (a, b) => Number(!a[0].isDefault) - Number(!b[0].isDefault) || b.length - a.length,
      );
      if (!meant) continue;
      for (const group of others) {
        const [odd] = group;
        const beside = meant.find(({ node }) => node === odd.node);
        const usual = beside ?? meant[0];
        const [here, there] = [odd, usual].map(({ node, path }) =>
          beside ? `in ${keyName(path)}` : `on ${node.hostname}`,
        );
        const difference = odd.isSecret
          ? `is not the same ${here} as ${there}`
          : `is ${shown(odd.value)} ${here}, but ${shown(usual.value)} ${there}`;
        yield {
          message: `${odd.name} ${difference}, so ${odd.effect}.`,
          ...blame(odd, beside),
          nodes: group.map(({ node }) => node),
        };
      }
    }
  },
} satisfies Rule;
