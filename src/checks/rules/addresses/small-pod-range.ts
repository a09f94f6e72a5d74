import { engines } from '../../../engines/all-engines';
import type { Rule } from '../../../findings/rule';
import { rangeText } from '../../../findings/wording';
import { prefixFor, sizeOf } from '../../../net/subnet';
import { runsKubelet } from '../../../spec/cluster-node';
import { podAddressesNeeded } from '../../../spec/engine';

const blocks = engines.flatMap(({ blockPrefix, label }) =>
  blockPrefix ? `a /${blockPrefix} with ${label}` : [],
);

export default {
  id: 'small-pod-range',
  severity: 'warning',
  explanation: `The pod range must hold a block for each node: ${blocks.join(', and ')}. For kubeadm this is an error.`,
  example: 'parameters:\n  _param:\n    calico_private_netmask: 26',

  *checkCluster({ samples, machines }) {
    const control = samples.find((node) => node.isSound && node.listing.role === 'control');
    const [use, ...others] = control?.spec.engines ?? [];
    if (!control || !use?.engine.blockPrefix || others.length > 0) return;
    const range = control.spec.ranges.find(({ kind }) => kind === 'pods');
    const count = machines.filter(({ spec }) => runsKubelet(spec)).length;
    const needed = podAddressesNeeded(count, use.engine);
    if (!range || sizeOf(range.value) >= needed) return;
    yield {
      message: `The pod range ${rangeText(range.value)} is too small for ${count} nodes: ${use.engine.label} hands each node a /${use.engine.blockPrefix}, so some get none. It takes a /${prefixFor(needed)}.`,
      path: range.path,
      nodes: control.kind.nodes,
    };
  },
} satisfies Rule;
