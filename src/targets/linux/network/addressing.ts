import { rawText } from '../../../edit/fields/field-value';
import { referenceIn, referenceTo } from '../../../edit/fields/layers';
import { Refusal } from '../../../edit/outcome';
import { parseAddress } from '../../../net/address';
import { isForHosts, isLinkLocal } from '../../../net/special-ranges';
import { contains, formatCidr, hostRange, netmaskOf, subnetOf, usualSubnet } from '../../../net/subnet';
import { addressParam, ipv6Side, networkParam, type Suffix } from '../../../project/network-names';
import type { Project } from '../../../project/project';
import { segmentsOf } from '../../../project/segments';
import type { Network } from '../../../spec/cluster-spec';
import { type FieldValue, isReference, typedText } from '../../../spec/input';
import type { Interface } from '../../../spec/interface';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { hasAddress, interfaceRow } from './host-interface';
import type { InterfaceEditor } from './interface-editor';
import { networkReferences } from './network-references';

/** `what` completes "It cannot …". */
export function refuseOwned({ project, pillar }: InterfaceEditor, { name }: Interface, what: string): void {
  const owner = interfaceRow(project, name)?.ownedBy;
  if (!owner || dig(pillar, ...owner.path) === undefined) return;
  throw new Refusal(`${name} is the ${owner.name}’s device, and cannot ${what}. ${owner.advice}`);
}

function networkOf(project: Project, address: FieldValue): Network | undefined {
  return segmentsOf(project).find(({ name, subnet }) =>
    isReference(address)
      ? address.reference === `_param:${addressParam(name)}`
      : contains(subnet, parseAddress(typedText(address))),
  );
}

/** An interface's address, as the model should hold it. */
function hostAddress(project: Project, value: FieldValue): string {
  const address = isReference(value) ? undefined : parseAddress(typedText(value));
  const network = networkOf(project, value);
  if (address !== undefined && !isForHosts(address))
    throw new Refusal(`No host can have ${rawText(value)}. Type an address on one of its networks.`);
  if (address !== undefined && network?.isStated && !contains(hostRange(network.subnet), address))
    throw new Refusal(`No host can have the first or last address of ${formatCidr(network.subnet)}.`);
  return rawText(value);
}

/** Sets one of an interface's addresses. Its netmask and gateway follow it to another network. */
function setOneAddress(editor: InterfaceEditor, each: Interface, address: FieldValue, suffix: Suffix): void {
  const { project, pillar } = editor;
  const network = networkOf(project, address);
  const old = (key: string): string | undefined => textOf(dig(each.settings, key + suffix));
  const parameter = (fact: string): string | undefined => {
    const name = networkParam(network?.name ?? '', fact);
    return dig(pillar, '_param', name) ? referenceTo(`_param:${name}`) : undefined;
  };
  const typed = parseAddress(typedText(address));
  const subnet = network?.subnet ?? (typed === undefined ? undefined : usualSubnet(typed));
  const hasMoved = network && network.name !== networkOf(project, old('address') ?? '')?.name;
  const fits = subnetOf(subnet?.first, old('netmask')) !== undefined;
  editor.set(each, { [`address${suffix}`]: hostAddress(project, address) });
  if (subnet && (hasMoved || !fits))
    editor.set(each, { [`netmask${suffix}`]: parameter('netmask') ?? netmaskOf(subnet) });
  const gateway = old('gateway');
  if (!hasMoved || !gateway || networkOf(project, gateway)?.name === network.name) return;
  editor.set(each, { [`gateway${suffix}`]: parameter('gateway') });
  if (!parameter('gateway'))
    editor.losses.push(`The default gateway ${gateway} goes, and the ${network.name} network has none.`);
}

/** Makes an interface static. Each node's own address on a dual-stack network brings its IPv6 one along. */
export function setAddress(editor: InterfaceEditor, each: Interface, address: FieldValue): void {
  if (each.proto !== 'static') editor.set(each, { proto: 'static' });
  setOneAddress(editor, each, address, '');
  const network = isReference(address) ? networkOf(editor.project, address) : undefined;
  if (!network) return;
  const side = { reference: `_param:${addressParam(ipv6Side(network.name))}` };
  const followed = referenceIn(editor.raw(each, 'address6'))?.join(':');
  if (networkOf(editor.project, side)) setOneAddress(editor, each, side, '6');
  else if (followed && networkOf(editor.project, { reference: followed })) setIpv6Address(editor, each, '');
}

const noIpv6 = { address6: undefined, netmask6: undefined, gateway6: undefined };

/** Sets the second address of a dual-stack interface, or takes it away. */
export function setIpv6Address(editor: InterfaceEditor, each: Interface, address: FieldValue): void {
  if (address) setOneAddress(editor, each, address, '6');
  else editor.set(each, noIpv6);
}

export function setProto(editor: InterfaceEditor, each: Interface, proto: string): void {
  if (proto === 'manual') refuseOwned(editor, each, 'go without an address');
  // An address applies whatever `proto` says.
  if (proto !== 'static')
    return editor.set(each, { proto, address: undefined, netmask: undefined, gateway: undefined, ...noIpv6 });
  if (hasAddress(each)) return editor.set(each, { proto });
  const taken = editor.all.map(({ settings }) => dig(settings, 'address'));
  const free = networkReferences(editor.project, editor.scope, 'address').find(
    ({ value }) => !taken.includes(dig(editor.pillar, ...value.split(':')) ?? null),
  );
  if (!free)
    throw new Refusal(
      'Every network has its interface already. Type an address below, which makes this one static.',
    );
  setAddress(editor, each, { reference: free.value });
}

/** A router may also be known by its link-local address. */
export function routerAddress(project: Project, value: FieldValue): string {
  const address = parseAddress(typedText(value));
  return address !== undefined && isLinkLocal(address) ? rawText(value) : hostAddress(project, value);
}

export function setGateway(
  editor: InterfaceEditor,
  each: Interface,
  gateway: FieldValue,
  suffix: Suffix = '',
): void {
  editor.set(each, { [`gateway${suffix}`]: gateway ? routerAddress(editor.project, gateway) : undefined });
}
