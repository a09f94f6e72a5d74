import { paramReference } from '../../edit/sources';
import { addressParam } from '../../project/network-names';
import { fromPlain } from '../../yaml/plain';
import type { Value } from '../../yaml/value';
import type { ClusterOptions } from '../cluster-options';

interface Wiring {
  /** The value of `linux:network:interface`. */
  readonly interfaces: Value;
  readonly controlInterface: string;
}

function onNetwork(network: string, hasGateway: boolean): object {
  return {
    proto: 'static',
    address: paramReference(addressParam(network)),
    netmask: paramReference(`${network}_network_netmask`),
    gateway: hasGateway ? paramReference(`${network}_network_gateway`) : undefined,
  };
}

export function wiringOf({ layout, firstNic, secondNic, deployVlan, controlVlan }: ClusterOptions): Wiring {
  const nic = { enabled: true, type: 'eth' };
  const slave = { enabled: true, type: 'slave', proto: 'manual', master: 'bond0' };
  const vlan = { enabled: true, type: 'vlan', use_interfaces: ['bond0'] };
  const wiring = (controlInterface: string, interfaces: object): Wiring => ({
    controlInterface,
    interfaces: fromPlain(interfaces),
  });

  switch (layout) {
    case 'single-nic':
      return wiring(firstNic, { [firstNic]: { ...nic, ...onNetwork('control', true) } });
    case 'two-nic':
      return wiring(secondNic, {
        [firstNic]: { ...nic, ...onNetwork('deploy', true) },
        [secondNic]: { ...nic, ...onNetwork('control', false) },
      });
    case 'bond-vlan':
      return wiring(`bond0.${controlVlan}`, {
        [firstNic]: slave,
        [secondNic]: slave,
        bond0: {
          enabled: true,
          type: 'bond',
          proto: 'manual',
          // The one mode that needs nothing of the switch.
          mode: 'active-backup',
          slaves: `${firstNic} ${secondNic}`,
          use_interfaces: [firstNic, secondNic],
        },
        [`bond0.${deployVlan}`]: { ...vlan, ...onNetwork('deploy', true) },
        [`bond0.${controlVlan}`]: { ...vlan, ...onNetwork('control', false) },
      });
  }
}
