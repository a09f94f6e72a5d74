import { blame } from '../../../findings/blame';
import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import type { Socket } from '../../../spec/programs';
import { accepts } from '../../facts/servers';

function clash(a: Socket, b: Socket): boolean {
  if (a.port.value !== b.port.value || a.program === b.program) return false;
  if (!a.address || !b.address) return true;
  // Between a balancer's own sections, the more exact address wins.
  if (a.isBalancer && b.isBalancer) return a.address.value === b.address.value;
  return accepts(a, b.address.value) || accepts(b, a.address.value);
}

export default {
  id: 'port-clash',
  severity: 'error',
  explanation:
    'Two programs of a node cannot listen on one port, unless each has an address of its own. Two sections of HAProxy on one port, or a range of node ports that holds a program’s port, are a warning.',
  example: 'parameters:\n  kubernetes:\n    master:\n      apiserver:\n        insecure_port: 10251',

  *checkSettings({ spec: { sockets, flags } }) {
    for (const [index, socket] of sockets.entries()) {
      const other = sockets.slice(0, index).find((earlier) => clash(earlier, socket));
      if (!other) continue;
      const isShared = socket.isBalancer && other.isBalancer;
      const effect = isShared ? 'each gets some of the connections' : 'the one that starts later fails';
      yield {
        message: `Port ${socket.port.value} is taken by both ${other.program} and ${socket.program}, so ${effect}.`,
        ...blame(socket.port, other.port, socket.address, other.address),
        severity: isShared ? 'warning' : 'error',
        cause: String(socket.port.value),
      };
    }
    const range = flags.get('the API server')?.get('service-node-port-range');
    const [first = NaN, last = NaN] = range?.value.split('-').map(Number) ?? [];
    const inside = sockets.filter(({ port }) => first <= port.value && port.value <= last);
    if (inside.length === 0) return;
    const names = [...new Set(inside.map(({ port, program }) => `${port.value} of ${program}`))];
    yield {
      message: `The node ports ${range?.value} include ${listed(names)}, so a Service may take that traffic.`,
      ...blame(range, ...inside.map(({ port }) => port)),
      severity: 'warning',
      cause: 'node ports',
    };
  },
} satisfies Rule;
