import type { Rule } from '../../../../findings/rule';
import { type AddressFamily, familyOf } from '../../../../net/address';
import type { ServingRange } from '../../../../spec/node-spec';
import type { Path } from '../../../../yaml/value';

const named = (families: readonly AddressFamily[]): string =>
  families.map((family) => `IPv${family}`).join(' and ');

export default {
  id: 'mixed-families',
  severity: 'error',
  explanation:
    'The pod range, the service range and each node’s addresses must be of the same IP families. The first service range must be of the family of kubeadm:node:address, and so must a virtual address.',
  example: 'parameters:\n  kubeadm:\n    cluster:\n      networking:\n        podSubnet: fd00:128::/48',

  *checkNode(node) {
    const { spec } = node;
    const familiesOf = (wanted: ServingRange['kind']): AddressFamily[] =>
      spec.ranges.flatMap(({ kind, value }) => (kind === wanted ? familyOf(value.first) : []));
    const [pods, services] = [familiesOf('pods'), familiesOf('services')];
    const pathOf = (wanted: ServingRange['kind']): Path | undefined =>
      spec.ranges.find(({ kind }) => kind === wanted)?.path;
    const own = spec.listeners.map(({ value }) => familyOf(value));
    const [first] = spec.listeners;
    if (!first || first.path.at(-1) !== 'address') return;

    if (pods.length > 0 && services.length > 0 && named(pods.toSorted()) !== named(services.toSorted())) {
      const isServicesOdd = named(pods.toSorted()) === named(own.toSorted());
      const message = `Pods have ${named(pods)} and Services ${named(services)}, so some Services cannot reach their pods. Give both a range in each family.`;
      yield { message, path: pathOf(isServicesOdd ? 'services' : 'pods') };
    } else if (services.length > 0 && services[0] !== own[0]) {
      const message = `The first service range is ${named(services.slice(0, 1))} while the node’s address is ${named(own.slice(0, 1))}, so the API server does not start, or the node cannot reach it.`;
      yield { message, path: pathOf('services') };
    } else if (pods.length > own.length) {
      const message = `Pods have ${named(pods)} while nodes have only ${named(own)}, so the other family has no way from node to node. Set kubeadm:node:address6.`;
      if (!node.value(['kubeadm', 'node', 'address6'])) yield { message, path: pathOf('pods') };
    } else if (own.length > new Set(own).size) {
      const message = `Both of the node’s addresses are ${named(own.slice(0, 1))}, so the kubelet does not start.`;
      yield { message, path: spec.listeners[1]?.path };
    }
    for (const { value, path } of spec.virtualAddresses) {
      if (familyOf(value) === own[0]) continue;
      const message = `The virtual address is IPv${familyOf(value)} while the control nodes’ own are ${named(own.slice(0, 1))}, so keepalived refuses it.`;
      yield { message, path };
    }
  },
} satisfies Rule;
