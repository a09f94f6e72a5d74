import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import { takenAddresses } from '../../../edit/nodes/allocate';
import { Refusal } from '../../../edit/outcome';
import { formatAddress, parseAddress } from '../../../net/address';
import { freeAddresses } from '../../../net/ranges';
import { addressAtOffset, contains, hostRange } from '../../../net/subnet';
import type { Project } from '../../../project/project';
import { segmentsOf } from '../../../project/segments';
import type { Network } from '../../../spec/cluster-spec';
import { controlNodes, wholeCluster } from '../../../spec/setting';
import { offsets } from '../../cluster-options';
import { requireFreeAddress } from '../../linux/network/free-address';
import { apiServerPort } from '../render/paths';
import { fieldAt, keysAt, valueIn } from './field-at';

const endpoint = (project: Project, name: string): string =>
  displayText(valueIn(project, wholeCluster, `endpoint:${name}`));

/** HAProxy listens on every address of a control node, beside these. */
const takenPorts = new Map([
  [apiServerPort, 'The API server'],
  ...[2379, 2380, 2381].map((port) => [port, 'etcd'] as const),
  ...[10248, 10250].map((port) => [port, 'The kubelet'] as const),
  ...[10249, 10256].map((port) => [port, 'kube-proxy'] as const),
  [10257, 'The controller manager'],
  [10259, 'The scheduler'],
]);

/** keepalived runs on the device that has the node's own address. */
function vrrpNetworks(project: Project): Network[] {
  const own = parseAddress(displayText(valueIn(project, controlNodes, 'node:address')));
  return segmentsOf(project).filter(({ subnet }) => contains(subnet, own));
}

function requireFreePort({ project }: Draft): void {
  const port = endpoint(project, 'port');
  const holder = takenPorts.get(Number(port));
  if (holder)
    throw new Refusal(`${holder} has port ${port} on the control nodes. Type another, such as 8443.`);
}

/** What suited the site's own load balancer may not suit the nodes' own. */
function fitToBalancer(draft: Draft): void {
  const { project } = draft;
  const balancer = endpoint(project, 'balancer');
  if (balancer === 'external') return;
  const write = (name: string, value: string | number): void => {
    draft.note(
      `The control nodes cannot take the ${name} ${endpoint(project, name)}, so it is now ${value}.`,
    );
    writeField(draft, wholeCluster, keysAt(`endpoint:${name}`), value);
  };
  const [network] = vrrpNetworks(project);
  if (network && balancer !== 'loopback') {
    const hosts = hostRange(network.subnet);
    try {
      requireFreeAddress(project, [network], endpoint(project, 'address'));
    } catch (refusal) {
      const [free] = freeAddresses(
        hosts,
        takenAddresses(project),
        addressAtOffset(network.subnet, offsets.vip),
      );
      if (free === undefined || !(refusal instanceof Refusal)) throw refusal;
      write('address', formatAddress(free));
    }
  }
  if (takenPorts.has(Number(endpoint(project, 'port')))) write('port', 8443);
}

export function endpointSection(project: Project): Section {
  const balancer = { ...fieldAt('endpoint:balancer'), fallback: 'keepalived', settle: fitToBalancer };
  const certificateNames = fieldAt('cluster:apiServer:certSANs', {
    label: 'Certificate names',
    help: 'Further names and addresses of the API, such as api.example.org.',
    noun: 'name',
    format: 'certificateName',
  });
  const external = [
    fieldAt('endpoint:address', {
      label: 'Address or name',
      help: `Your load balancer. It must pass TCP on to port ${apiServerPort} of each control node.`,
    }),
    fieldAt('endpoint:port'),
  ];
  const freePort = { ...fieldAt('endpoint:port', { deliberate: true }), settle: requireFreePort };
  const loopback = [
    {
      ...freePort,
      help: 'Each node’s HAProxy listens on it at 127.0.0.1, and passes on to a control node that is up.',
    },
    fieldAt('endpoint:adminHost'),
  ];
  const keepalived = [
    {
      ...fieldAt('endpoint:address', {
        label: 'Virtual address',
        help: 'A free address on the control nodes’ network. It moves to a node that is up.',
        format: 'address',
      }),
      settle: (draft: Draft) =>
        requireFreeAddress(project, vrrpNetworks(project), endpoint(draft.project, 'address')),
    },
    freePort,
    fieldAt('endpoint:routerId'),
  ];
  return {
    id: 'endpoint',
    title: 'API endpoint',
    description: 'Where nodes and users reach the API. Settle it before you deploy: certificates name it.',
    settings: [
      balancer,
      ...({ external, loopback }[endpoint(project, 'balancer')] ?? keepalived),
      certificateNames,
    ],
  };
}
