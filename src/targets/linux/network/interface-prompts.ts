import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { type Input, optionsOf, type Prompt } from '../../../spec/input';
import { bondModes } from '../keys';
import { interfacesOf, vhost } from './host-interface';
import { networkReferences } from './network-references';

/** Salt refuses these modes without `arp_ip_target`. */
export const probingModes = ['balance-rr', 'balance-xor'];

type Asked = 'name' | 'bond' | 'bridge' | 'mode' | 'parent' | 'tag' | 'address' | 'netmask' | 'gateway';

/** What is asked about an interface, in the dialog that adds it and in its fields alike. */
export function interfacePrompts(project: Project, scope: Scope, self?: string): Record<Asked, Prompt> {
  const others = interfacesOf(project, scope).filter(({ name }) => name !== vhost && name !== self);
  const free = others.filter(({ type }) => type !== 'slave').map(({ name }) => name);
  const prompt = (id: string, label: string, input: Input, help?: string): Prompt => ({
    id,
    label,
    input,
    help,
  });
  const members = (noun: string): Input => ({ kind: 'list', noun, format: 'interface', suggestions: free });
  const moves = 'An address on one of them moves here, with its routes.';
  const choice = (values: string[]): Input => ({ kind: 'choice', choices: optionsOf(...values) });
  const offering = (fact: 'address' | 'netmask' | 'gateway'): Input => ({
    kind: 'text',
    format: fact === 'netmask' ? fact : 'address',
    references: networkReferences(project, scope, 'all', fact),
  });
  const modes = bondModes.filter((mode) => self !== undefined || !probingModes.includes(mode));
  const addressHelp =
    scope.kind === 'node'
      ? 'The node’s address on a network, or a typed one.'
      : 'Each node’s own address on a network. A typed one is the same on all of them.';
  return {
    name: prompt('name', 'Device name', { kind: 'text', format: 'interface' }, 'Its name on the node.'),
    bond: prompt('members', 'NICs', members('NIC'), moves),
    bridge: prompt('members', 'Ports', members('port'), moves),
    mode: prompt(
      'mode',
      'Mode',
      choice(modes),
      'active-backup needs nothing of the switch; 802.3ad is LACP.',
    ),
    parent: prompt('parent', 'Parent', choice(free), 'The device that carries the tagged traffic.'),
    tag: prompt('tag', 'VLAN id', { kind: 'integer', min: 1, max: 4094 }, 'The tag on the wire.'),
    address: prompt('address', 'Address', offering('address'), addressHelp),
    netmask: prompt('netmask', 'Netmask', offering('netmask')),
    gateway: prompt('gateway', 'Gateway', offering('gateway')),
  };
}
