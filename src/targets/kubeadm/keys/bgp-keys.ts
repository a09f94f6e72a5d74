import { address, closed, flag, integer, list } from '../../../spec/key';

const range = [1, 4294967294] as const;

export const bgpKey = closed('How the nodes of a rack tell its switch where their pods are.', {
  enabled: flag('Pods’ packets then cross the racks as they are, with no encapsulation.', {
    label: 'Peer with the switches',
    default: false,
  }),
  as: integer('The autonomous system of the nodes. Private ones are 64512 to 65534.', {
    label: 'Nodes’ AS',
    range,
    default: 64512,
  }),
  peerAs: integer('That of the switch. The same as the nodes’ makes it internal BGP.', {
    label: 'Switch’s AS',
    range,
    default: 64513,
  }),
  peers: list(
    'The switches’ addresses on the nodes’ network. With none, its gateway.',
    address('A switch’s address.'),
    { label: 'Peers', noun: 'peer' },
  ),
});
