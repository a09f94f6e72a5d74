import type { Rule } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { groupBy } from '../../../../spec/group-by';

export default {
  id: 'duplicate-mac',
  severity: 'error',
  explanation:
    'An interface’s mac finds one NIC of one machine, so it belongs in that node’s own settings. Any other machine that has the key gets no such interface.',
  example:
    "parameters:\n  linux:\n    network:\n      interface:\n        ens3:\n          mac: '52:54:00:ab:cd:01'",

  *checkCluster({ machines }) {
    const claims = machines.flatMap((node) =>
      node.spec.interfaces.flatMap(({ name, path }) => {
        const mac = node.text([...path, 'mac'])?.toLowerCase();
        return mac ? { mac, node, name, path: [...path, 'mac'] } : [];
      }),
    );
    for (const [mac, holders] of groupBy(claims, (claim) => claim.mac)) {
      if (holders.length < 2) continue;
      const names = holders.map(({ node, name }) => `${name} of ${node.hostname}`);
      yield {
        message: `${listed(names)} are found by one MAC address, ${mac}, so all but one are left without their NIC.`,
        path: holders.at(-1)?.path,
        nodes: holders.map(({ node }) => node).reverse(),
      };
    }
  },
} satisfies Rule;
