import { textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { netmaskOf, parseAddress } from '../addresses/ipv4';
import { addressParam } from '../addresses/network-names';
import { networksOf, type HostNetwork } from '../addresses/networks';
import { contains } from '../addresses/subnet';
import { rawText } from '../fields/field-value';
import { isReference, type FieldValue } from '../fields/input';
import { referenceTo } from '../fields/raw-value';
import { Refusal } from '../outcome';
import { pillarOf, type HostInterface, type InterfaceEditor } from './host-interface';
import { networkReferences } from './network-references';
import { followVipInterface } from './vip-interface';
import { refuseVrouter } from './vrouter-device';

const addressKeys = ['address', 'netmask', 'gateway'];

export function hasAddress({ settings }: HostInterface): boolean {
  return dig(settings, 'address') !== undefined;
}

/** The formula's own choice where `proto` is unset. */
export function protoOf(each: HostInterface): string {
  return textOf(dig(each.settings, 'proto')) ?? (hasAddress(each) ? 'static' : 'dhcp');
}

function networkOf({ draft }: InterfaceEditor, address: FieldValue): HostNetwork | undefined {
  return networksOf(draft.project).find(({ name, subnet }) =>
    isReference(address)
      ? address.reference === `_param:${addressParam(name)}`
      : contains(subnet, parseAddress(String(address)) ?? -1),
  );
}

function parameterOf({ draft, scope }: InterfaceEditor, name: string): string | undefined {
  return dig(pillarOf(draft.project, scope), '_param', name) ? referenceTo(`_param:${name}`) : undefined;
}

/** Makes an interface static. Its netmask and gateway follow the address to another network. */
export function setAddress(editor: InterfaceEditor, each: HostInterface, address: FieldValue): void {
  const { key, settings } = each;
  const network = networkOf(editor, address);
  const before = networkOf(editor, textOf(dig(settings, 'address')) ?? '');
  if (protoOf(each) !== 'static') editor.set([key, 'proto'], 'static');
  editor.set([key, 'address'], rawText(address));
  const hasMoved = network !== undefined && network.name !== before?.name;
  if (hasMoved || dig(settings, 'netmask') === undefined) {
    const netmask = network && parameterOf(editor, `${network.name}_network_netmask`);
    editor.set([key, 'netmask'], netmask ?? netmaskOf(network?.subnet.prefix ?? 24));
  }
  if (!hasMoved || !dig(settings, 'gateway')) return;
  const gateway = parameterOf(editor, `${network.name}_network_gateway`);
  if (gateway) editor.set([key, 'gateway'], gateway);
  else editor.unset(key, 'gateway');
}

export function setProto(editor: InterfaceEditor, each: HostInterface, proto: string): void {
  if (proto === 'manual') refuseVrouter(editor, each, 'go without an address');
  if (proto !== 'static' || hasAddress(each)) {
    editor.set([each.key, 'proto'], proto);
    // The formula writes an address whatever `proto` says.
    if (proto !== 'static') for (const key of addressKeys) editor.unset(each.key, key);
    return;
  }
  const { draft, scope } = editor;
  const pillar = pillarOf(draft.project, scope);
  const taken = editor.all.map(({ settings }) => dig(settings, 'address'));
  const free = networkReferences(draft.project, scope, 'all', 'address').find(
    ({ value }) => !taken.includes(dig(pillar, ...value.split(':')) ?? null),
  );
  if (!free)
    throw new Refusal(
      'Every network has its interface already. Type an address below, which makes this one static.',
    );
  setAddress(editor, each, { reference: free.value });
}

export function setGateway(editor: InterfaceEditor, { key }: HostInterface, gateway: FieldValue): void {
  if (gateway === '') return editor.unset(key, 'gateway');
  const other = editor.all.find((each) => each.key !== key && dig(each.settings, 'gateway') !== undefined);
  if (
    other &&
    dig(pillarOf(editor.draft.project, editor.scope), 'linux', 'network', 'resolv') === undefined
  ) {
    throw new Refusal(
      `${other.name} has the default gateway, and Salt fails on a second. Clear that one first.`,
    );
  }
  editor.set([key, 'gateway'], rawText(gateway));
}

/** A bond's NIC carries no address, and a bridge would inherit its port's: so the address moves. */
export function moveAddressing(editor: InterfaceEditor, from: HostInterface, to: HostInterface): void {
  const proto = protoOf(from);
  if (proto === 'manual' && !hasAddress(from)) return;
  if (hasAddress(to) && hasAddress(from)) {
    throw new Refusal(
      `${to.name} can take one address, and ${from.name} has another. Set ${from.name} to manual first.`,
    );
  }
  const moving = (hasAddress(to) ? [] : [...addressKeys, 'name_servers', 'route']).flatMap(
    (key): [string, Value][] => {
      const raw = editor.raw(from.key, key);
      return raw === undefined ? [] : [[key, raw]];
    },
  );
  editor.set([from.key, 'proto'], 'manual');
  if (!hasAddress(to)) editor.set([to.key, 'proto'], proto);
  for (const [key, raw] of moving) {
    editor.set([to.key, key], raw);
    editor.unset(from.key, key);
  }
  followVipInterface(editor.draft, editor.scope, from.name, to.name);
}
