import { rawText } from '../../../edit/fields/field-value';
import { referenceTo } from '../../../edit/fields/layers';
import { Refusal } from '../../../edit/outcome';
import { netmaskOf, parseAddress } from '../../../net/address';
import { isForHosts } from '../../../net/special-ranges';
import { contains, formatCidr, hostRange } from '../../../net/subnet';
import { addressParam } from '../../../project/network-names';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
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
  return networksOf(project).find(({ name, subnet }) =>
    isReference(address)
      ? address.reference === `_param:${addressParam(name)}`
      : contains(subnet, parseAddress(typedText(address))),
  );
}

/** An interface's address or a gateway, as the model should hold it. */
export function hostAddress(project: Project, value: FieldValue): string {
  const address = isReference(value) ? undefined : parseAddress(typedText(value));
  const network = networkOf(project, value);
  if (address !== undefined && !isForHosts(address))
    throw new Refusal(`No host can have ${rawText(value)}. Type an address on one of its networks.`);
  if (address !== undefined && network?.isStated && !contains(hostRange(network.subnet), address))
    throw new Refusal(`No host can have the first or last address of ${formatCidr(network.subnet)}.`);
  return rawText(value);
}

/** Makes an interface static. Its netmask and gateway follow the address to another network. */
export function setAddress(editor: InterfaceEditor, each: Interface, address: FieldValue): void {
  const { project, pillar } = editor;
  const network = networkOf(project, address);
  const parameter = (fact: string): string | undefined => {
    const name = `${network?.name}_network_${fact}`;
    return dig(pillar, '_param', name) ? referenceTo(`_param:${name}`) : undefined;
  };
  const hasMoved = network && network !== networkOf(project, textOf(dig(each.settings, 'address')) ?? '');
  if (each.proto !== 'static') editor.set(each, { proto: 'static' });
  editor.set(each, { address: hostAddress(project, address) });
  if (hasMoved || dig(each.settings, 'netmask') === undefined)
    editor.set(each, { netmask: parameter('netmask') ?? netmaskOf(network?.subnet.prefix ?? 24) });
  const gateway = textOf(dig(each.settings, 'gateway'));
  if (!hasMoved || !gateway || networkOf(project, gateway) === network) return;
  editor.set(each, { gateway: parameter('gateway') });
  if (!parameter('gateway'))
    editor.losses.push(`The default gateway ${gateway} goes, and the ${network.name} network has none.`);
}

export function setProto(editor: InterfaceEditor, each: Interface, proto: string): void {
  if (proto === 'manual') refuseOwned(editor, each, 'go without an address');
  // An address applies whatever `proto` says.
  if (proto !== 'static')
    return editor.set(each, { proto, address: undefined, netmask: undefined, gateway: undefined });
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

export function setGateway(editor: InterfaceEditor, each: Interface, gateway: FieldValue): void {
  editor.set(each, { gateway: gateway ? hostAddress(editor.project, gateway) : undefined });
}
