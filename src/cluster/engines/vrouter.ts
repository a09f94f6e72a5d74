import type { ResolvedNode } from '../../reclass/resolved-node';
import { textOf } from '../../yaml/plain';
import { sameValue } from '../../yaml/python';
import { dig, type Path, type Value } from '../../yaml/value';
import { formatAddress } from '../addresses/ipv4';
import { networksOf } from '../addresses/networks';
import { subnetOf } from '../addresses/subnet';
import type { Draft } from '../draft';
import { type HostInterface, interfacesIn } from '../network/host-interface';
import { followVipInterface } from '../network/vip-interface';
import { vhost } from '../network/vrouter-device';
import { originOf, paramReference, placeOf } from '../nodes/sources';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import { kubeletSamples, resolveAgain } from './kubelet-samples';
import { attachVhost, detachVhost, nicUnderVhost, rebaseVhost } from './vhost';

const cluster = { kind: 'cluster' } as const;
const vhostPath = ['linux', 'network', 'interface', vhost];

/** The parameters that tell a node's vRouter of its vhost0, as a class should spell them. */
function vrouterParams(project: Project, node: ResolvedNode): [Path, Value][] {
  const [address, netmask] = ['address', 'netmask'].map((key) =>
    textOf(dig(node.parameters, ...vhostPath, key)),
  );
  const subnet = subnetOf(address, netmask);
  const network = networksOf(project).find((each) => each.subnet.first === subnet?.first);
  const gateway = `${network?.name}_network_gateway`;
  const settings = {
    iface: nicUnderVhost(node)?.name,
    address: originOf(project, node, [...vhostPath, 'address'])?.raw,
    iface_mask: subnet?.prefix,
    gateway: dig(node.parameters, '_param', gateway)
      ? paramReference(gateway)
      : subnet && formatAddress(subnet.first + 1),
  };
  return Object.entries(settings).flatMap(([name, value]): [Path, Value][] =>
    value === undefined ? [] : [[['_param', `opencontrail_compute_${name}`], value]],
  );
}

/** Points the vRouter's settings at what vhost0 now has. Nodes whose vhost0 differs say so beside it. */
function followVhost(draft: Draft): void {
  const [first, ...others] = kubeletSamples(draft.project).filter(nicUnderVhost);
  if (!first) return;
  // A role comes before the groups and nodes that inherit from it.
  others.sort((a, b) => a.mergeOrder.length - b.mergeOrder.length);
  for (const sample of [first, ...others]) {
    const { project } = draft;
    const node = resolveAgain(project, sample);
    const vhostKeys = sample === first ? [] : [['address'], ['use_interfaces', 0]];
    const vhostFiles = vhostKeys.map((key) => originOf(project, node, [...vhostPath, ...key])?.file);
    for (const [path, value] of vrouterParams(project, node)) {
      const origin = originOf(project, node, path);
      if (!origin || sameValue(origin.raw, value)) continue;
      const file = node.mergeOrder.findLast((each) => each === origin.file || vhostFiles.includes(each));
      if (!file || !project.isEditable(file)) continue;
      draft.edit(file, { set: file === origin.file ? origin.sourcePath : ['parameters', ...path], value });
    }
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
  if (!first) return;
  const [usualFrom, usualTo] = devicesOf(first);
  followVipInterface(draft, cluster, usualFrom, usualTo);
  for (const node of controls) {
    const [from, to] = devicesOf(node);
    // A node that names no device for the VIP has just inherited the usual one.
    for (const present of [from, usualTo])
      followVipInterface(draft, { kind: 'node', node: node.name }, present, to);
  }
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
