import { displayText } from '../../../edit/fields/field-value';
import { resolveRaw } from '../../../edit/fields/layers';
import { Refusal } from '../../../edit/outcome';
import { formats } from '../../../spec/formats';
import type { Interface } from '../../../spec/interface';
import type { Key } from '../../../spec/key';
import { entriesOf, textOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig, isList, isMapping, type Value } from '../../../yaml/value';
import { readInterface } from '../read-interfaces';
import { refuseOwned } from './addressing';
import { addressingOf, hasAddress, interfaceRow, lowerDevices } from './host-interface';
import type { InterfaceEditor } from './interface-editor';

// Bonds, VLANs and bridges: the interfaces that are built on others.

/** An interface's keys that its row, if it has one, says this of. */
function keysWhere(editor: InterfaceEditor, each: Interface, test: (row: Partial<Key>) => unknown): string[] {
  return [...(editor.entries.get(each.key)?.keys() ?? [])].filter((key) =>
    test(interfaceRow(editor.project, each.key, key) ?? {}),
  );
}

export function requireFreeName(editor: InterfaceEditor, name: string, type: string, self?: string): void {
  const problem =
    formats.interface(name) ||
    ((name === 'lo' || interfaceRow(editor.project, name)?.ownedBy) && 'It is reserved.') ||
    (type !== 'vlan' && /\.\d+$/.test(name) && 'Only a VLAN’s name ends in a dot and a number.');
  if (problem) throw new Refusal(`${name} cannot be this device’s name. ${problem}`);
  if (editor.all.some((each) => each.key !== self && (each.name === name || each.key === name))) {
    throw new Refusal(`There is an interface named ${name} already. Type another name.`);
  }
}

export function addInterface(
  editor: InterfaceEditor,
  name: string,
  type: string,
  more: Record<string, Value> = {},
): Interface {
  requireFreeName(editor, name, type);
  const entry = new Map(Object.entries<Value>({ enabled: true, type, proto: 'manual', ...more }));
  editor.entries.set(name, entry);
  return readInterface([name, entry]);
}

/** Rewrites the names by which interfaces refer to other devices. An undefined name is taken out. */
export function relink(editor: InterfaceEditor, rename: (name: string) => string | undefined): void {
  const swap = (raw: Value): Value[] => {
    const name = displayText(resolveRaw(editor.pillar, raw));
    return rename(name) === name ? [raw] : [rename(name) ?? []].flat();
  };
  for (const each of editor.all) {
    for (const key of keysWhere(editor, each, (row) => row.namesDevice)) {
      const raw = editor.raw(each, key);
      const names = isList(raw) ? raw : (textOf(raw)?.split(/\s+/) ?? []);
      const swapped = names.flatMap(swap);
      if (sameValue(names, swapped)) continue;
      const value = isList(raw) ? swapped : swapped.map(displayText).join(' ');
      editor.set(each, { [key]: swapped.length > 0 ? value : undefined });
    }
  }
}

/** Gives an interface a key of another. Lists and routes add up, and the loss of any other value is asked about. */
function hand(editor: InterfaceEditor, from: Interface, to: Interface, key: string): void {
  const join = (own: Value | undefined, given: Value, what: string): Value => {
    if (isList(own) && isList(given)) return [...own, ...given.filter((item) => !own.includes(item))];
    if (isMapping(own) && isMapping(given) && what === key) {
      const joined = entriesOf(given).map(
        ([name, item]) => [name, join(dig(own, name), item, `${key} ${name}`)] as const,
      );
      return new Map([...own, ...joined]);
    }
    const [old = null, now] = [own ?? given, given].map((raw) => resolveRaw(editor.pillar, raw));
    if (!sameValue(old, now))
      editor.losses.push(
        `${to.name} takes the ${what} of ${from.name} in place of its own, ${displayText(old)}.`,
      );
    return given;
  };
  const given = editor.raw(from, key);
  if (given !== undefined) editor.set(to, { [key]: join(editor.raw(to, key), given, key) });
}

/** A bond's NIC carries no address, and a bridge would inherit its port's: so the address moves. */
function moveAddressing(editor: InterfaceEditor, from: Interface, to: Interface): void {
  if (hasAddress(to) && hasAddress(from)) {
    throw new Refusal(
      `${to.name} can take one address, and ${from.name} has another. Set ${from.name} to manual first.`,
    );
  }
  if (addressingOf(from) && addressingOf(to) && addressingOf(from) !== addressingOf(to))
    editor.losses.push(`The address that ${hasAddress(to) ? from.name : to.name} gets by DHCP goes.`);
  if (addressingOf(from) && !hasAddress(to)) editor.set(to, { proto: editor.raw(from, 'proto') });
  if (addressingOf(from)) editor.set(from, { proto: 'manual' });
  for (const key of keysWhere(editor, from, (row) => row.goesWith === 'address')) {
    hand(editor, from, to, key);
    editor.set(from, { [key]: undefined });
  }
}

export function isBuiltOn(editor: InterfaceEditor, upper: Interface, name: string, depth = 0): boolean {
  const below =
    depth > editor.entries.size ? [] : lowerDevices(upper).flatMap((each) => editor.named(each) ?? []);
  return upper.name === name || below.some((lower) => isBuiltOn(editor, lower, name, depth + 1));
}

function requireMember(editor: InterfaceEditor, owner: Interface, member: Interface): void {
  refuseOwned(editor, member, `be part of ${owner.name}`);
  if (isBuiltOn(editor, member, owner.name)) throw new Refusal(`${owner.name} cannot be built on itself.`);
  const other = editor.all.find(
    (each) =>
      each.key !== owner.key &&
      (each.type !== 'vlan' || owner.type === 'bond') &&
      (lowerDevices(each).includes(member.name) || dig(member.settings, 'master') === each.name),
  );
  if (other) throw new Refusal(`${other.name} is built on ${member.name} already. Change that first.`);
  if (owner.type === 'bond' && !['eth', 'slave'].includes(member.type ?? 'eth')) {
    throw new Refusal(`${member.name} is a ${member.type}, and a bond is made of NICs.`);
  }
}

/** The devices below a bond, a bridge or the like, oldest entry first: that one most likely had the address. */
export function memberDevices(all: readonly Interface[], owner: Interface): Interface[] {
  return owner.type === 'vlan' ? [] : all.filter(({ name }) => lowerDevices(owner).includes(name));
}

function release(editor: InterfaceEditor, member: Interface): void {
  if (member.type !== 'slave') return;
  // Without a `proto` a NIC would ask for an address.
  editor.set(member, { type: 'eth', master: undefined, proto: editor.raw(member, 'proto') ?? 'manual' });
}

/** Sets a bond's NICs or a bridge's ports. One that has no entry yet gets one. */
export function setMembers(editor: InterfaceEditor, owner: Interface, names: readonly string[]): void {
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new Refusal(`${twice} is here twice. Remove one.`);
  const before = memberDevices(editor.all, owner);
  const members = names.map((name) => editor.named(name) ?? addInterface(editor, name, 'eth'));
  for (const member of members.filter(({ key }) => !before.some((each) => each.key === key))) {
    requireMember(editor, owner, member);
    moveAddressing(editor, member, editor.named(owner.name) ?? owner);
    if (owner.type === 'bond') editor.set(member, { type: 'slave', master: editor.rawName(owner) });
  }
  // A bond forces its MTU on its NICs, so a new one starts with that of the NIC whose place it takes.
  const first =
    members.find(addressingOf) ?? editor.all.find(({ key }) => members.some((each) => each.key === key));
  if (first && before.length === 0 && !editor.raw(owner, 'mtu')) hand(editor, first, owner, 'mtu');
  for (const member of before.filter(({ key }) => !members.some((each) => each.key === key))) {
    release(editor, member);
    if (dig(owner.settings, 'primary') === member.name) editor.set(owner, { primary: undefined });
  }
  const raw = members.map((member) => editor.rawName(member));
  editor.set(owner, { ...(owner.type === 'bond' && { slaves: raw.join(' ') }), use_interfaces: raw });
}

/** Removes an interface. What it carries goes to `heir`, one of the devices below it, or is asked about. */
export function removeInterface(editor: InterfaceEditor, gone: Interface, heir?: Interface): void {
  const upper = editor.all.find((each) => lowerDevices(each).includes(gone.name));
  if (upper)
    throw new Refusal(`${upper.name} is built on ${gone.name}. Change or remove ${upper.name} first.`);
  for (const member of memberDevices(editor.all, gone)) release(editor, member);
  const carried = keysWhere(editor, gone, (row) => row.goesWith !== 'device' && !row.namesDevice);
  if (heir) {
    moveAddressing(editor, gone, heir);
    for (const key of carried) hand(editor, gone, heir, key);
  } else {
    const lost = carried.filter((key) => key !== 'netmask').map((key) => describeLoss(gone, key));
    if (addressingOf(gone) === 'dhcp') lost.unshift('its address by DHCP');
    if (lost.length > 0) editor.losses.push(`With ${gone.name} go: ${lost.join('; ')}.`);
  }
  editor.entries.delete(gone.key);
  relink(editor, (name) => (name === gone.name ? undefined : name));
}

function describeLoss({ settings }: Interface, key: string): string {
  const value = dig(settings, key);
  if (key === 'address') return 'its address';
  if (key === 'route')
    return `its routes ${entriesOf(value)
      .map(([name]) => name)
      .join(', ')}`;
  const words: Record<string, string> = {
    mtu: 'MTU',
    name_servers: 'nameservers',
    gateway: 'default gateway',
  };
  if (!Object.hasOwn(words, key)) return `its ${key}`;
  return `its ${words[key]} ${[value].flat().map(displayText).join(', ')}`;
}
