import type { Rule } from '../../../findings/rule';
import { rangeText } from '../../../findings/wording';
import { prefixFor, sizeOf } from '../../../net/subnet';
import { runsKubelet } from '../../../spec/cluster-node';
import { podAddressesNeeded } from '../../../targets/cluster-options';
import { enginesIn } from '../../../targets/salt/engines-in-use';

const needs: Readonly<Record<string, string>> = {
  calico: 'Calico hands each node a /26',
  flannel: 'Flannel hands each node a /24',
};

export default {
  id: 'small-pod-range',
  severity: 'warning',
  explanation: 'The pod range must hold a block for each node: a /26 with Calico, and a /24 with Flannel.',
  example: 'parameters:\n  _param:\n    calico_private_netmask: 26',

  *checkCluster({ samples, machines }) {
    const control = samples.find((node) => node.isSound && node.listing.role === 'control');
    const [use, ...others] = control ? enginesIn(control.pillar) : [];
    const need = use && needs[use.engine];
    if (!control || !need || others.length > 0) return;
    const range = control.spec.ranges.find(({ kind }) => kind === 'pods');
    const count = machines.filter(({ spec }) => runsKubelet(spec)).length;
    const needed = podAddressesNeeded(count, use.engine);
    if (!range || sizeOf(range.value) >= needed) return;
    yield {
      message: `The pod range ${rangeText(range.value)} is too small for ${count} nodes: ${need}, so some get none. It takes a /${prefixFor(needed)}.`,
      path: range.path,
      nodes: control.kind.nodes,
    };
  },
} satisfies Rule;
