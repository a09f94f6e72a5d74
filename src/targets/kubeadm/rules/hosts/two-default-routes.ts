import type { Rule } from '../../../../findings/rule';
import { familyOf, formatAddress } from '../../../../net/address';

export default {
  id: 'two-default-routes',
  severity: 'error',
  explanation:
    'With netplan, each default route of a node needs a metric of its own. A route to 0.0.0.0/0 or ::/0 is one too. Each family and each table counts apart.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          gateway: 10.20.0.1',

  *checkSettings(node) {
    const byMetric = new Map<string, string>();
    for (const { value, path, owner, route } of node.spec.gateways) {
      if (
        route !== undefined &&
        owner.routes.find(({ name }) => name === route)?.destination?.value.prefix !== 0
      )
        continue;
      const beside = (key: string): string | undefined => node.text([...path.slice(0, -1), key]);
      const metric = [familyOf(value), beside('metric'), beside('table')].join();
      const [first, own] = [byMetric.get(metric), `${formatAddress(value)} on ${owner.name}`];
      if (first === undefined) byMetric.set(metric, own);
      else
        yield {
          message: `There are two default routes with one metric, by ${first} and by ${own}, so either may be taken. Remove one, or give it a higher metric.`,
          path,
          isAboutKey: true,
        };
    }
  },
} satisfies Rule;
