import type { Interface } from './interface';
import type { Effective } from './programs';
import { byDefault } from './read-programs';
import { holds } from './sourced';

export const ethernetMtu = 1500;

export function devicesBelow(interfaces: readonly Interface[], upper: Interface): Interface[] {
  return interfaces.filter((each) => each !== upper && holds(upper.lower, each.name));
}

/** An interface without an MTU has that of the device below it, unless it is a bond, or else 1500. */
export function effectiveMtu(
  interfaces: readonly Interface[],
  device: Interface,
  depth = 0,
): Effective<number> {
  const [parent] = device.type !== 'bond' && depth < 4 ? devicesBelow(interfaces, device) : [];
  return (
    device.mtu ?? (parent ? effectiveMtu(interfaces, parent, depth + 1) : byDefault(ethernetMtu, device.path))
  );
}
