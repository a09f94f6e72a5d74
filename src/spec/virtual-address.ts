import type { Subnet } from '../net/subnet';
import { addressingFor } from './interface';
import type { NodeSpec, VirtualAddress } from './node-spec';

/** The API's address, where the node may hold it. */
export function apiVirtualAddress({ virtualAddresses, api }: NodeSpec): VirtualAddress | undefined {
  return virtualAddresses.find(({ value }) => value === api.address?.value);
}

/** The subnet in which a node would announce a virtual address. */
export function subnetCarrying(
  { interfaces }: NodeSpec,
  { device, value }: VirtualAddress,
): Subnet | undefined {
  const carrier = interfaces.find(({ name }) => name === device?.value);
  return carrier && addressingFor(carrier, value).subnet?.value;
}
