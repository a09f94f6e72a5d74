import { blame } from '../../../findings/blame';
import type { CheckedNode } from '../../../findings/checked-node';
import { changeValue } from '../../../findings/edit-entry';
import type { ClusterProblem, Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { formatAddress } from '../../../net/address';
import { groupBy } from '../../../spec/group-by';
import type { Effective, Socket } from '../../../spec/programs';
import { accepts, type Call, callsIn } from '../../facts/servers';

interface Difference {
  /** Follows the names of the clients. */
  readonly words: string;
  readonly ofClient: Effective<unknown>;
  readonly ofServer: Effective<unknown>;
  /** What would mend the client. */
  readonly wanted?: number | boolean;
}

interface Verdict extends Call {
  readonly server: CheckedNode;
  readonly socket: Socket;
  readonly difference?: Difference;
}

/** None where the server is not known, or offers no such service, which other rules tell. */
function judge(call: Call): Verdict[] {
  const { connection, address, server } = call;
  const { service, host, port, tls } = connection;
  if (!server || address === undefined || !port || !(port.value > 0)) return [];
  // A balancer would not be its own back end.
  const offered = server.spec.sockets.filter((each) =>
    each.isBalancer
      ? tls !== undefined && (each.service === service || each.port.value === port.value)
      : each.service === service,
  );
  const reached = offered.filter((each) => accepts(each, address));
  const onPort = (each: Socket): boolean => each.port.value === port.value;
  const isExact = (each: Socket): boolean => each.address?.value === address;
  const socket =
    reached.find(onPort) ?? offered.find(onPort) ?? reached.find(isExact) ?? reached[0] ?? offered[0];
  if (!socket) return [];
  const verdict = (difference?: Difference): Verdict[] => [
    { node: call.node, connection, address, server, socket, difference },
  ];

  if (socket.address && !reached.includes(socket)) {
    const words = `would look for ${service} at ${host.value}, but ${socket.program} listens on ${formatAddress(socket.address.value)}`;
    return verdict({ words, ofClient: host, ofServer: socket.address });
  }
  if (!onPort(socket)) {
    const words = `would look for ${service} on port ${port.value}, but ${socket.program} listens on ${socket.port.value}`;
    return verdict({ words, ofClient: port, ofServer: socket.port, wanted: socket.port.value });
  }
  if (!tls || !socket.tls || tls.value === socket.tls.value) return verdict();
  const words = `would call ${service} ${tls.value ? 'with' : 'without'} TLS (ssl), but ${socket.program} has it ${tls.value ? 'off' : 'on'}`;
  // Turning TLS off is not a fix to offer.
  return verdict({ words, ofClient: tls, ofServer: socket.tls, wanted: socket.tls.value || undefined });
}

function problemOf(
  verdicts: readonly [Verdict, ...Verdict[]],
  difference: Difference,
  isServers: boolean,
): ClusterProblem {
  const [{ node, server }] = verdicts;
  const { words, ofClient, ofServer, wanted } = difference;
  const clients = listed([...new Set(verdicts.map(({ connection }) => connection.client))]);
  const nodes = [...new Set(verdicts.map((each) => each.node.kind))].flatMap((kind) => kind.nodes);
  const message = `${clients.replace(/^the/, 'The')} ${words}, so the connection fails.`;
  // A path is traced on the first node, so the other side counts only where that node has it too.
  const isAlike = ({ path }: Effective<unknown>): boolean => node.value(path) === server.value(path);
  if (isServers)
    return {
      message,
      ...blame(ofServer, isAlike(ofClient) ? ofClient : undefined),
      nodes: [server, ...nodes],
    };
  const written = node.value(ofClient.path);
  return {
    message,
    ...blame(ofClient, isAlike(ofServer) ? ofServer : undefined),
    nodes: [node, ...nodes],
    fix:
      wanted !== undefined && written !== undefined && written === ofClient.value
        ? changeValue(written, wanted)
        : undefined,
  };
}

export default {
  id: 'client-and-server-differ',
  severity: 'error',
  explanation:
    'A client needs the address and the port on which its server listens, and TLS on both sides or on neither. This covers the nodes and HAProxy, which call the API, and the API server and Calico, which call etcd.',
  example: 'parameters:\n  kubernetes:\n    master:\n      apiserver:\n        secure_port: 6444',
  needsRealLayers: true,

  *checkCluster(cluster) {
    const bySocket = groupBy(callsIn(cluster).flatMap(judge), ({ socket }) => socket.program);
    for (const verdicts of bySocket.values()) {
      // Where no client agrees with the servers, it is they that were changed.
      const isUnanimous = verdicts.every(({ difference }) => difference && !difference.ofServer.isDefault);
      const causeOf = (each: Verdict): string =>
        isUnanimous
          ? 'server'
          : `${each.connection.client} ${each.difference?.ofClient.path.filter((step) => typeof step === 'string').join()}`;
      for (const group of groupBy(
        verdicts.filter(({ difference }) => difference),
        causeOf,
      ).values()) {
        const [{ difference }] = group;
        if (difference) yield problemOf(group, difference, isUnanimous);
      }
    }
  },
} satisfies Rule;
