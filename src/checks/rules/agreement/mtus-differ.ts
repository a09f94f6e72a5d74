import type { Rule } from '../../../findings/rule';
import { formatCidr } from '../../../net/subnet';
import { runsKubelet } from '../../../spec/cluster-node';
import { effectiveMtu } from '../../../spec/effective-mtu';
import { groupBy } from '../../../spec/group-by';

export default {
  id: 'mtus-differ',
  severity: 'warning',
  explanation:
    'No router stands between the nodes of one network to say that a packet is too large, so their interfaces on it need the same MTU.',
  example: 'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          mtu: 9000',
  needsRealLayers: true,

  *checkCluster({ samples }) {
    const links = samples
      .filter((node) => node.isMachine && runsKubelet(node.spec))
      .flatMap((node) =>
        node.spec.interfaces.flatMap((each) =>
          each.isEnabled && each.subnet
            ? {
                node,
                name: each.name,
                network: formatCidr(each.subnet.value),
                mtu: effectiveMtu(node.spec.interfaces, each),
              }
            : [],
        ),
      )
      // One that the kernel refuses has its own finding.
      .filter(({ mtu }) => mtu.value >= 68 && mtu.value <= 65536);
    for (const [network, peers] of groupBy(links, (link) => link.network)) {
      const [usual, ...others] = [...groupBy(peers, ({ mtu }) => mtu.value).values()].sort(
        (a, b) => Number(!a[0].mtu.isDefault) - Number(!b[0].mtu.isDefault) || b.length - a.length,
      );
      for (const { node, name, mtu } of others.flat()) {
        const peer = usual?.find((each) => each.node !== node);
        if (!peer) continue;
        yield {
          message: `${name} has the MTU ${mtu.value} on ${network}, where ${peer.node.hostname} has ${peer.mtu.value}, so large packets between them are lost.`,
          path: mtu.path,
          nodes: node.kind.nodes,
        };
      }
    }
  },
} satisfies Rule;
