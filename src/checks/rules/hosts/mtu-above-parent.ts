import type { Rule } from '../../../findings/rule';
import { enginesOf, networkPath } from '../../facts/engines';
import { addressOf, type Interface, lowerDevices } from '../../facts/interfaces';

export default {
  id: 'mtu-above-parent',
  severity: 'warning',
  explanation:
    'A VLAN, a bridge or a pod cannot send larger packets than the device below it. An interface without an mtu has 1500, or its bond’s.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4.10:\n          enabled: true\n          type: vlan\n          proto: manual\n          mtu: 9000',
  needsRealLayers: true,

  *checkSettings(node) {
    const { interfaces } = node;
    const written = ({ path }: Interface): number | undefined =>
      Number(node.text([...path, 'mtu'])) || undefined;
    const below = (upper: Interface): Interface[] =>
      interfaces.filter(
        (each) => each !== upper && lowerDevices(upper).some(({ name }) => name === each.name),
      );
    const mtuOf = (each: Interface, depth = 0): number => {
      const [parent] = each.type !== 'bond' && depth < 4 ? below(each) : [];
      return written(each) ?? (parent ? mtuOf(parent, depth + 1) : 1500);
    };

    for (const upper of interfaces) {
      const mtu = written(upper);
      // A bond gives its MTU to a member that has none, and a DHCP server may give any.
      const lower = below(upper).find(
        (each) => mtu && mtu > mtuOf(each) && (written(each) ?? (upper.type !== 'bond' && !each.isDynamic)),
      );
      if (!lower) continue;
      yield {
        message: `The MTU ${mtu} of ${upper.name} is above the ${mtuOf(lower)} of ${lower.name} below it, so it is refused or large packets are lost.`,
        path: [...upper.path, 'mtu'],
      };
    }
    const address = addressOf(node.value(['kubernetes', 'pool', 'address']));
    const carrier = interfaces.find((each) => address !== undefined && each.address === address);
    if (!carrier || !enginesOf(node, 'pool').includes('calico')) return;
    const path = [
      ...networkPath('pool'),
      ...(node.value([...networkPath('pool'), 'calico']) ? ['calico'] : []),
      'mtu',
    ];
    if (!(Number(node.text(path)) > mtuOf(carrier))) return;
    yield {
      message: `Calico’s MTU ${node.text(path)} is above the ${mtuOf(carrier)} of ${carrier.name}, so large packets between pods are lost.`,
      path,
    };
  },
} satisfies Rule;
