import type { CheckedNode } from '../../findings/checked-node';
import type { CheckedCluster } from '../../findings/rule';
import { type Address, familyOf, parseAddress } from '../../net/address';
import { isLocal, isLoopback } from '../../net/special-ranges';
import { onceEach } from '../../project/once-each';
import type { Connection, Socket } from '../../spec/programs';
import { witnesses } from './witnesses';

/** Whether a socket gets what is sent to an address of its node. */
export function accepts({ address: bound }: Socket, address: Address): boolean {
  if (!bound || bound.value === address) return true;
  return isLocal(bound.value) && !isLoopback(bound.value) && familyOf(bound.value) === familyOf(address);
}

export interface Call {
  readonly node: CheckedNode;
  readonly connection: Connection;
  /** Undefined where the host is a name. */
  readonly address?: Address;
  /** The node that has that address. */
  readonly server?: CheckedNode;
}

/** The connections within a cluster, each with the node at its other end. */
export const callsIn = onceEach((cluster: CheckedCluster): Call[] => {
  const holders = new Map<Address | undefined, CheckedNode>();
  for (const node of cluster.machines.toReversed())
    for (const { value } of [...node.spec.addresses, ...node.spec.virtualAddresses]) holders.set(value, node);
  return witnesses(cluster).flatMap((node) =>
    node.spec.connections.map((connection) => {
      const address = parseAddress(connection.host.value);
      const server = address !== undefined && isLoopback(address) ? node : holders.get(address);
      return { node, connection, address, server };
    }),
  );
});
