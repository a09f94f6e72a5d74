import type { Rule } from '../../../../findings/rule';
import { listed } from '../../../../findings/wording';
import { isLocal } from '../../../../net/special-ranges';
import { holds } from '../../../../spec/sourced';

export default {
  id: 'back-end-list',
  severity: 'warning',
  explanation:
    'HAProxy’s k8s_secure should list every control node. The upstream class lists exactly three, so any other number needs ~servers.',
  example:
    'parameters:\n  haproxy:\n    proxy:\n      listen:\n        k8s_secure:\n          ~servers:\n          - name: ctl01\n            host: 10.20.0.11\n            port: 6443',
  needsRealLayers: true,

  *checkCluster({ samples, machines }) {
    const controls = machines.filter(({ spec }) => spec.role === 'control');
    for (const { spec, kind } of samples.filter(({ isSound }) => isSound)) {
      const { backEnds } = spec.api;
      const addresses = backEnds.flatMap(({ address }) => address ?? []);
      // A name may be any node's, and an address of no node has its own finding.
      const isPlain = addresses.every(
        ({ value }) => !isLocal(value) && controls.some((node) => holds(node.spec.addresses, value)),
      );
      const [first] = addresses;
      if (!first || addresses.length < backEnds.length || !isPlain) continue;
      const left = controls.filter(
        (node) => !addresses.some(({ value }) => holds(node.spec.addresses, value)),
      );
      if (left.length === 0) continue;
      yield {
        message: `HAProxy’s back ends lack ${listed(left.map(({ hostname }) => hostname))}, so no API request goes there.`,
        path: first.path.slice(0, -2),
        isAboutKey: true,
        nodes: kind.nodes,
      };
    }
  },
} satisfies Rule;
