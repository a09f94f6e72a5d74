import type { ResolvedNode } from '../../reclass/resolved-node';
import { textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { formatAddress } from '../addresses/ipv4';
import { addressParam } from '../addresses/network-names';
import { networksOf } from '../addresses/networks';
import { subnetOf } from '../addresses/subnet';
import type { Draft } from '../draft';
import { type HostInterface, interfacesIn } from '../network/host-interface';
import { followVipInterface } from '../network/vip-interface';
import { vhost } from '../network/vrouter-device';
import { originOf, paramReference, placeOf } from '../nodes/sources';
import { Refusal } from '../outcome';
import { kubeletSamples } from './kubelet-samples';
import { attachVhost, detachVhost, nicUnderVhost, rebaseVhost } from './vhost';

const cluster = { kind: 'cluster' } as const;
const vhostPath = ['linux', 'network', 'interface', vhost];

/** Points the vRouter's settings at what vhost0 now has. */
function followVhost(draft: Draft): void {
  const { project } = draft;
  const [first, ...others] = kubeletSamples(project).filter(nicUnderVhost);
  if (!first) return;
  const [address, netmask] = ['address', 'netmask'].map((key) =>
    textOf(dig(first.parameters, ...vhostPath, key)),
  );
  const subnet = subnetOf(address, netmask);
  const param = (name: string): Value | undefined => dig(first.parameters, '_param', name);
  const network = networksOf(project).find(({ name }) => param(addressParam(name)) === address)?.name;
  const gateway = `${network}_network_gateway`;
  const nic = nicUnderVhost(first)?.name;
  const settings = {
    iface: nic,
    address: originOf(project, first, [...vhostPath, 'address'])?.raw,
    iface_mask: subnet?.prefix,
    gateway: param(gateway) ? paramReference(gateway) : subnet && formatAddress(subnet.first + 1),
  };
  for (const [name, value] of Object.entries(settings)) {
    const origin = originOf(project, first, ['_param', `opencontrail_compute_${name}`]);
    if (value !== undefined && origin && project.isEditable(origin.file)) {
      draft.edit(origin.file, { set: origin.sourcePath, value });
    }
  }
  // Nodes whose NIC has another name say so beside their vhost0.
  for (const node of others) {
    const own = nicUnderVhost(node)?.name;
    const file = originOf(project, node, [...vhostPath, 'use_interfaces', 0])?.file;
    const path = ['parameters', '_param', 'opencontrail_compute_iface'];
    const isOverridden = originOf(project, node, path.slice(1))?.file === file;
    if (file && own && (own !== nic || isOverridden)) draft.edit(file, { set: path, value: own });
  }
}

function controlNic(draft: Draft, node: ResolvedNode): HostInterface {
  const address = dig(node.parameters, '_param', 'single_address');
  const nic = interfacesIn(node.parameters).find(
    ({ settings }) => address && dig(settings, 'address') === address,
  );
  if (nic) return nic;
  throw new Refusal(
    `No interface of ${node.name} has its control address, so ${vhost} has no NIC to take over. Add one under Interfaces first.`,
    placeOf(originOf(draft.project, node, ['linux', 'network', 'interface'])),
  );
}

/** Moves the cluster's VIP between two devices, and then that of each control node whose devices differ. */
function followVip(
  draft: Draft,
  samples: readonly ResolvedNode[],
  devicesOf: (node: ResolvedNode) => [from: string, to: string],
): void {
  const controls = samples.filter(({ name }) => draft.project.findNode(name)?.role === 'control');
  const [first] = controls;
  if (first) followVipInterface(draft, cluster, ...devicesOf(first));
  for (const node of controls)
    followVipInterface(draft, { kind: 'node', node: node.name }, ...devicesOf(node));
}

/** Puts vhost0 on the NIC that has the control address. */
export function addVrouter(draft: Draft): void {
  const samples = kubeletSamples(draft.project).filter((node) => !nicUnderVhost(node));
  attachVhost(draft, samples, (node) => controlNic(draft, node));
  followVip(draft, samples, (node) => [controlNic(draft, node).name, vhost]);
  followVhost(draft);
}

export function removeVrouter(draft: Draft, samples = kubeletSamples(draft.project)): void {
  detachVhost(draft, samples);
  followVip(draft, samples, (node) => [vhost, nicUnderVhost(node)?.name ?? vhost]);
}

/** On a NIC with an address, vhost0 takes that one over. On one without, it keeps its own. */
export function moveVrouter(draft: Draft, name: string): void {
  const chosen = (node: ResolvedNode): HostInterface | undefined =>
    interfacesIn(node.parameters).find((each) => each.name === name);
  const moving = (): ResolvedNode[] =>
    kubeletSamples(draft.project).filter((node) => chosen(node) && nicUnderVhost(node)?.name !== name);
  const hasAddress = (node: ResolvedNode): boolean => dig(chosen(node)?.settings, 'address') !== undefined;
  rebaseVhost(
    draft,
    moving().filter((node) => !hasAddress(node)),
    name,
  );
  removeVrouter(draft, moving());
  attachVhost(draft, moving(), chosen);
  followVipInterface(draft, cluster, name, vhost);
  followVhost(draft);
}
