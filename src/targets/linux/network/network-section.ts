import { writeSetting } from '../../../edit/fields/field-value';
import { type Action, type FormSetting, type Section, textQuestion } from '../../../edit/fields/form';
import { addNetwork } from '../../../edit/networks/add-network';
import { listSegments } from '../../../edit/networks/list-segments';
import { moveNetwork } from '../../../edit/networks/move-network';
import { requireGateway } from '../../../edit/networks/require-gateway';
import { familyOf } from '../../../net/address';
import { formatCidr } from '../../../net/subnet';
import { ipv6Side, networkParam } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import type { Network } from '../../../spec/cluster-spec';
import { typedText } from '../../../spec/input';
import { type RoleKey, roleKey, settingAt } from '../../../spec/setting';
import { addIpv6Side, removeWithLines } from './ipv6-side';
import { networkTitle } from './network-references';

export function networkKeys(network: string, fact: string): RoleKey[] {
  return [roleKey('all', '_param', networkParam(network, fact))];
}

/** It lacks its help and its write, which differ between the cluster and a rack. */
export function subnetField({ name, subnet }: Network): FormSetting {
  return {
    id: `${name}:subnet`,
    label: 'Subnet',
    input: { kind: 'text', format: 'subnet' },
    deliberate: true,
    keys: [...networkKeys(name, 'subnet'), ...networkKeys(name, 'netmask')],
    read: () => formatCidr(subnet),
  };
}

function networkPart(project: Project, network: Network): Section {
  const { name, subnet, isStated } = network;
  const gateway = settingAt(project.target.keys, networkKeys(name, 'gateway'));
  const remove: Action = {
    id: `remove-network:${name}`,
    label: `Remove the ${name} network`,
    icon: 'remove',
    confirm: 'Every node loses its address on it.',
    run: (draft) => removeWithLines(draft, name),
  };
  const isIpv4Only =
    familyOf(subnet.first) === 4 && !networksOf(project).some((each) => each.name === ipv6Side(name));
  const addIpv6: Action = {
    id: `add-ipv6:${name}`,
    label: 'Add IPv6',
    icon: 'add',
    confirm: `Every node gets an IPv6 address as well, on its interface to the ${name} network.`,
    questions: [textQuestion('subnet', 'Subnet', 'subnet', 'Such as fd00:30::/64.')],
    run: (draft, answers) => addIpv6Side(draft, name, typedText(answers.subnet)),
  };
  return {
    id: `network:${name}`,
    title: networkTitle(name),
    actions: [
      ...(isIpv4Only && project.target.families.includes(6) ? [addIpv6] : []),
      ...(name === 'control' || name === 'deploy' ? [] : [remove]),
    ],
    settings: [
      {
        ...subnetField(network),
        help: `${isStated ? '' : 'Worked out from the nodes’ addresses. '}${project.racks.length > 0 ? 'For the nodes of no rack, and the racks with no subnet of their own. Every address in it' : 'Every address on the network'} moves with it.`,

        write: (draft, _, value) => void moveNetwork(draft, { name, subnet: typedText(value) }),
      },
      {
        ...gateway,
        write(draft, scope, value) {
          if (value) requireGateway(draft.project, network, typedText(value));
          writeSetting(draft, scope, gateway, value);
        },
        settle: project.racks.length > 0 ? listSegments : undefined,
      },
    ],
  };
}

const add: Action = {
  id: 'add-network',
  label: 'Add network',
  icon: 'add',
  confirm: 'Every node gets an address on it. Give it an interface on the Interfaces screen afterwards.',
  questions: [
    textQuestion('name', 'Name', 'networkName', 'What it is for, such as storage or tenant.'),
    textQuestion('subnet', 'Subnet', 'subnet', 'Its addresses, such as 10.30.0.0/24.'),
  ],
  run: (draft, { name, subnet }) => addNetwork(draft, { name: typedText(name), subnet: typedText(subnet) }),
};

export function networkSection(project: Project): Section {
  return {
    id: 'networks',
    title: 'Host networks',
    description: 'The cluster talks over the control network. Nodes are provisioned over the deploy network.',
    settings: [],
    actions: [add],
    parts: networksOf(project).map((network) => networkPart(project, network)),
  };
}
