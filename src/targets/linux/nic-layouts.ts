import { paramReference } from '../../edit/sources';
import { addressParam, ipv6Side, networkParam, suffixOf } from '../../project/network-names';
import { fromPlain } from '../../yaml/plain';
import type { Value } from '../../yaml/value';
import { type ClusterOptions, rangeOptions } from '../cluster-options';

interface NicLayout {
  /** The value of `linux:network:interface`. */
  readonly interfaces: Value;
  readonly controlInterface: string;
}

function addressing(network: string, hasGateway: boolean): object {
  const suffix = suffixOf(network);
  return {
    [`address${suffix}`]: paramReference(addressParam(network)),
    [`netmask${suffix}`]: paramReference(networkParam(network, 'netmask')),
    [`gateway${suffix}`]: hasGateway ? paramReference(networkParam(network, 'gateway')) : undefined,
  };
}

export function nicLayoutOf(options: ClusterOptions): NicLayout {
  const { layout, firstNic, secondNic, deployVlan, controlVlan } = options;
  const isDual = (network: 'control' | 'deploy'): boolean =>
    rangeOptions(options, `${network}Network`).length > 1;
  const onNetwork = (network: 'control' | 'deploy', hasGateway: boolean): object => ({
    proto: 'static',
    ...addressing(network, hasGateway),
    ...(isDual(network) && addressing(ipv6Side(network), hasGateway || !isDual('deploy'))),
  });
  const nic = { enabled: true, type: 'eth' };
  const slave = { enabled: true, type: 'slave', proto: 'manual', master: 'bond0' };
  const vlan = { enabled: true, type: 'vlan', use_interfaces: ['bond0'] };
  const wiring = (controlInterface: string, interfaces: object): NicLayout => ({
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
