import type { Draft } from '../../../edit/draft';
import { writeSetting } from '../../../edit/fields/field-value';
import type { Form, FormSetting, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { resetField } from '../../../edit/fields/reset-field';
import { moveNetwork } from '../../../edit/networks/move-network';
import { requireGateway } from '../../../edit/networks/require-gateway';
import { realNodes } from '../../../edit/nodes/allocate';
import { knownSegment, setRackSubnet } from '../../../edit/racks/segment-changes';
import { formatCidr } from '../../../net/subnet';
import { baseNetwork } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import { networkIn, segmentsOf } from '../../../project/segments';
import type { Network } from '../../../spec/cluster-spec';
import { typedText } from '../../../spec/input';
import { settingAt } from '../../../spec/setting';
import { networkTitle } from './network-references';
import { networkKeys, subnetField } from './network-section';
import { parameteriseVlan, vlanOf } from './segment-vlan';

function segmentPart(project: Project, rack: string, network: Network): Section {
  const { name, subnet } = network;
  const keys = (fact: string): FormSetting['keys'] => networkKeys(name, fact);
  const own = formatCidr(networkIn(project, undefined, name)?.subnet ?? subnet);
  // As a table's first rack has it. A subnet of its own would leave the cluster's empty, and still routed to.
  const fillsOwn = (): boolean =>
    segmentsOf(project).some((each) => each.name === name && each.isDefault && each.racks.join() === rack) &&
    realNodes(project).every((node) => node.rack !== undefined);
  const movable: FormSetting = {
    ...subnetField(network),
    help: `The rack’s nodes move with it. The cluster’s own is ${own}.`,
    write(draft, _, value) {
      const text = typedText(value);
      if (fillsOwn() && !knownSegment(project, name, text)) moveNetwork(draft, { name, subnet: text });
      else setRackSubnet(draft, { rack, network: name, subnet: text });
    },
  };
  const gateway: FormSetting = {
    ...settingAt(project.target.keys, keys('gateway')),
    help: 'The router through which the rack’s nodes reach the other subnets.',
    optional: false,
  };
  const device = vlanOf(project, name);
  const vlan: FormSetting = {
    id: `${name}:vlan`,
    label: 'VLAN',
    help: device
      ? `The tag of the network on ${device.parent} in this rack.`
      : 'The nodes do not tag this network, so it only records what the switch does.',
    input: { kind: 'integer', min: 1, max: 4094 },
    optional: true,
    deliberate: true,
    placeholder: device?.id,
    keys: keys('vlan'),
    // Empty while the rack has the cluster's, which the placeholder shows.
    read: (_, scope) => {
      const { model, layers } = readField(project, scope, keys('vlan'));
      return model.ownsLayer(layers.at(-1)) ? (network.vlan ?? '') : '';
    },
  };
  const written = (setting: FormSetting, first: (draft: Draft, text: string) => unknown): FormSetting => ({
    ...setting,
    write(draft, scope, value) {
      if (!value) return resetField(draft, scope, setting.keys);
      first(draft, typedText(value));
      writeSetting(draft, scope, setting, value);
    },
  });
  return {
    id: `segment:${name}`,
    title: networkTitle(name),
    settings: [
      movable,
      written(gateway, (draft, text) => requireGateway(draft.project, network, text)),
      // Both families of a network share one.
      ...(baseNetwork(name) === name ? [written(vlan, (draft) => parameteriseVlan(draft, name))] : []),
    ],
  };
}

/** A rack's segment of each network. */
export const racksForm: Form = (project, scope) => {
  if (scope.kind !== 'rack' || !project.racks.includes(scope.rack)) return [];
  const parts = networksOf(project, scope.rack).map((network) => segmentPart(project, scope.rack, network));
  return [{ id: 'segments', title: `Rack ${scope.rack}`, settings: [], parts }];
};
