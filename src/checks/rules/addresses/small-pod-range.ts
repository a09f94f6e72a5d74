import { engines } from '../../../engines/all-engines';
import type { Rule } from '../../../findings/rule';
import { rangeText } from '../../../findings/wording';
import { familyOf } from '../../../net/address';
import { prefixFor, sizeOf } from '../../../net/subnet';
import { runsKubelet } from '../../../spec/cluster-node';
import { blockPrefixOf, podAddressesNeeded } from '../../../spec/engine';
import { groupBy } from '../../../spec/group-by';

const blocks = engines.flatMap(({ blockPrefix, label }) =>
  blockPrefix ? `a /${blockPrefix} with ${label}` : [],
);

export default {
  id: 'small-pod-range',
  severity: 'warning',
  explanation: `The pod range must hold a block for each node: ${blocks.join(', and ')}. In IPv6 it is a /64. For kubeadm this is an error.`,
  example: 'parameters:\n  _param:\n    calico_private_netmask: 26',

  *checkCluster({ samples, machines }) {
    const control = samples.find((node) => node.isSound && node.listing.role === 'control');
    const [use, ...others] = control?.spec.engines ?? [];
    if (!control || !use?.engine.blockPrefix || others.length > 0) return;
    const count = machines.filter(({ spec }) => runsKubelet(spec)).length;
    const ranges = groupBy(
      control.spec.ranges.filter(({ kind }) => kind === 'pods'),
      ({ value }) => familyOf(value.first),
    );
    for (const [family, [range]] of ranges) {
      const needed = podAddressesNeeded(count, use.engine, family);
      if (sizeOf(range.value) >= needed) continue;
      yield {
        message: `The pod range ${rangeText(range.value)} is too small for ${count} nodes: ${family === 4 ? use.engine.label : 'Kubernetes'} hands each node a /${blockPrefixOf(use.engine, family)}, so some get none. It takes a /${prefixFor(needed, family)}.`,
        path: range.path,
        nodes: control.kind.nodes,
      };
    }
  },
} satisfies Rule;
