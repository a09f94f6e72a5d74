import type { Rule } from '../../../findings/rule';
import { formatAddress } from '../../../net/address';
import { isLocal } from '../../../net/special-ranges';
import type { Path } from '../../../yaml/value';
import { type OwnAddress, ownAddresses, vipsOf } from '../../facts/addresses';
import { addressOf, interfacesPath } from '../../facts/interfaces';

const listeners: [name: string, enabled: Path, address: Path][] = [
  ['the kubelet', ['kubernetes', 'master', 'enabled'], ['kubernetes', 'master', 'kubelet', 'address']],
  ['the kubelet', ['kubernetes', 'pool', 'enabled'], ['kubernetes', 'pool', 'kubelet', 'address']],
  ['etcd', ['etcd', 'server', 'enabled'], ['etcd', 'server', 'bind', 'host']],
  ['the API server', ['kubernetes', 'master', 'enabled'], ['kubernetes', 'master', 'apiserver', 'address']],
  [
    'the API server',
    ['kubernetes', 'master', 'enabled'],
    ['kubernetes', 'master', 'apiserver', 'bind_address'],
  ],
  ['the network engine', ['kubernetes', 'pool', 'enabled'], ['kubernetes', 'pool', 'address']],
];

export default {
  id: 'address-on-no-interface',
  severity: 'error',
  explanation:
    'A daemon can listen only on an address of its own node: one that an interface has, or the deploy address, which the provisioning system may have set up.',
  example: 'parameters:\n  kubernetes:\n    master:\n      kubelet:\n        address: 10.30.0.5',
  needsRealLayers: true,

  *checkNode(node) {
    const own = ownAddresses(node);
    // The deploy address is often left to the provisioning system.
    const isUnheld = ({ network, device }: OwnAddress): boolean =>
      network !== 'deploy' &&
      device === undefined &&
      node.interfaces.some((each) => each.address !== undefined) &&
      !node.interfaces.some((each) => each.isDynamic);
    for (const [name, enabled, path] of listeners) {
      const address = node.isOn(enabled) ? addressOf(node.value(path)) : undefined;
      if (address === undefined || isLocal(address)) continue;
      const held = own.find((each) => each.address === address);
      if (held ? !isUnheld(held) : vipsOf(node).some((vip) => vip.address === address)) continue;
      if (!held) {
        yield {
          message: `${formatAddress(address)} is on no interface of ${node.hostname}, so ${name} cannot listen on it.`,
          path,
        };
        continue;
      }
      const [other] = own.filter((each) => each.device !== undefined && each.network === undefined);
      yield {
        message: `No interface has the ${held.network} address (${formatAddress(address)} on ${node.hostname}), so ${name} cannot listen on it unless something else sets it up.`,
        path: other?.path ?? interfacesPath,
        isAboutKey: true,
        severity: 'warning',
      };
    }
  },
} satisfies Rule;
