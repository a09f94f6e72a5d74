import { fromPlain } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import { formats } from '../fields/formats';
import { target } from '../fields/setting';
import { writeField } from '../fields/write-field';
import { Refusal } from '../outcome';
import { moveAddressing } from './addressing';
import { lowerDevices, pillarOf, type HostInterface, type InterfaceEditor } from './host-interface';
import { refuseVrouter } from './vrouter-device';

// Bonds, VLANs and bridges: the interfaces that are built on others.

export function requireFreeName(editor: InterfaceEditor, name: string, self?: string): void {
  const problem = formats.interface(name);
  if (problem) throw new Refusal(`${name} cannot be a device’s name. ${problem}`);
  if (editor.all.some((each) => each.key !== self && (each.name === name || each.key === name))) {
    throw new Refusal(`There is an interface named ${name} already. Type another name.`);
  }
}

export function addInterface(
  editor: InterfaceEditor,
  name: string,
  type: string,
  more: object = {},
): HostInterface {
  requireFreeName(editor, name);
  const settings = fromPlain({ enabled: true, type, proto: 'manual', ...more });
  editor.set([name], settings);
  return { key: name, name, type, settings };
}

function isBuiltOn(editor: InterfaceEditor, upper: HostInterface, name: string, depth = 0): boolean {
  const below =
    depth > editor.all.length ? [] : lowerDevices(upper).flatMap((each) => editor.named(each) ?? []);
  return upper.name === name || below.some((lower) => isBuiltOn(editor, lower, name, depth + 1));
}

function requireMember(editor: InterfaceEditor, owner: HostInterface, member: HostInterface): void {
  refuseVrouter(editor, member, `be part of ${owner.name}`);
  if (isBuiltOn(editor, member, owner.name)) throw new Refusal(`${owner.name} cannot be built on itself.`);
  const other = editor.all.find(
    (each) =>
      each.key !== owner.key &&
      (each.type !== 'vlan' || owner.type === 'bond') &&
      lowerDevices(each).includes(member.name),
  );
  if (other) throw new Refusal(`${other.name} is built on ${member.name} already. Change that first.`);
  if (owner.type === 'bond' && member.type !== 'eth' && member.type !== 'slave') {
    throw new Refusal(`${member.name} is a ${member.type}, and a bond is made of NICs.`);
  }
}

function releaseMember(editor: InterfaceEditor, member: HostInterface | undefined): void {
  if (member?.type !== 'slave') return;
  editor.set([member.key, 'type'], 'eth');
  editor.unset(member.key, 'master');
}

/** Sets a bond's NICs or a bridge's ports. One that has no entry yet gets one. */
export function setMembers(editor: InterfaceEditor, owner: HostInterface, names: readonly string[]): void {
  const members = [...new Set(names)];
  const before = lowerDevices(owner);
  for (const name of members.filter((each) => !before.includes(each))) {
    const member = editor.named(name) ?? addInterface(editor, name, 'eth');
    requireMember(editor, owner, member);
    moveAddressing(editor, member, editor.named(owner.name) ?? owner);
    if (owner.type !== 'bond') continue;
    editor.set([member.key, 'type'], 'slave');
    editor.set([member.key, 'master'], editor.rawName(owner));
  }
  if (owner.type === 'bond') {
    for (const name of before) if (!members.includes(name)) releaseMember(editor, editor.named(name));
  }
  const raw = members.map((name) => {
    const member = editor.named(name);
    return member ? editor.rawName(member) : name;
  });
  if (owner.type === 'bond') editor.set([owner.key, 'slaves'], raw.join(' '));
  editor.set([owner.key, 'use_interfaces'], raw);
}

/** The formula installs the tools for bridges only when this says anything but `none`. */
export function installBridgeTools({ draft, scope }: InterfaceEditor): void {
  if ((dig(pillarOf(draft.project, scope), 'linux', 'network', 'bridge') ?? 'none') !== 'none') return;
  writeField(draft, scope, [target('all', 'linux:network:bridge')], 'linux', { follow: false });
}

export function removeInterface(editor: InterfaceEditor, gone: HostInterface): void {
  refuseVrouter(editor, gone, 'be removed');
  const upper = editor.all.find((each) => lowerDevices(each).includes(gone.name));
  if (upper)
    throw new Refusal(`${upper.name} is built on ${gone.name}. Change or remove ${upper.name} first.`);
  editor.requireRemovable(gone.key);
  if (gone.type === 'bond') for (const name of lowerDevices(gone)) releaseMember(editor, editor.named(name));
  editor.unset(gone.key);
}
