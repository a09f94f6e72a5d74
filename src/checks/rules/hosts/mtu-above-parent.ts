import type { Rule } from '../../../findings/rule';
import { devicesBelow, effectiveMtu } from '../../../spec/effective-mtu';
import type { Interface } from '../../../spec/interface';

export default {
  id: 'mtu-above-parent',
  severity: 'warning',
  explanation:
    'A VLAN, a bridge or a pod cannot send larger packets than the device below it, less a tunnel’s overhead. An interface without an mtu has 1500, or its bond’s.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4.10:\n          enabled: true\n          type: vlan\n          proto: manual\n          mtu: 9000',
  needsRealLayers: true,

  *checkSettings(node) {
    const { interfaces, listeners, engines } = node.spec;
    const mtuOf = (each: Interface): number => effectiveMtu(interfaces, each).value;

    for (const upper of interfaces) {
      const { mtu } = upper;
      if (!mtu) continue;
      // A bond gives its MTU to a member that has none, and a DHCP server may give any.
      const lower = devicesBelow(interfaces, upper).find(
        (each) => mtu.value > mtuOf(each) && (each.mtu ?? (upper.type !== 'bond' && !each.isDynamic)),
      );
      if (!lower) continue;
      yield {
        message: `The MTU ${mtu.value} of ${upper.name} is above the ${mtuOf(lower)} of ${lower.name} below it, so it is refused or large packets are lost.`,
        path: mtu.path,
      };
    }
    const bound = listeners.find(({ daemon }) => daemon === 'the network engine');
    const carrier = bound && interfaces.find(({ address }) => address?.value === bound.value);
    for (const { engine, mtuAt, tunnel } of engines) {
      const given = mtuAt && node.text(mtuAt);
      const mtu = given ?? tunnel?.mtu;
      if (!carrier || !(Number(mtu) + (tunnel?.overhead ?? 0) > mtuOf(carrier))) continue;
      const added = tunnel ? `, with the ${tunnel.overhead} bytes of ${tunnel.name},` : '';
      const message = `${engine.name}’s MTU ${mtu}${added} is above the ${mtuOf(carrier)} of ${carrier.name}, so large packets between pods are lost.`;
      yield { message, path: given ? mtuAt : effectiveMtu(interfaces, carrier).path };
    }
  },
} satisfies Rule;
