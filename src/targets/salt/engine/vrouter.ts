import type { Draft } from '../../../edit/draft';
import { paramReference } from '../../../edit/sources';
import { Refusal } from '../../../edit/outcome';
import { dig, isList, type Value } from '../../../yaml/value';
import { followDevices } from '../../linux/network/follow-devices';
import {
  addressingOf,
  type HostInterface,
  interfaceOf,
  nicUnderVhost,
  vhost,
} from '../../linux/network/host-interface';
import { editWirings, type InterfaceEdit, type InterfaceEditor } from '../../linux/network/interface-editor';
import { removeInterface, setMembers } from '../../linux/network/stacking';
import { wiringsOf } from '../../linux/network/wirings';

const startCommand = '/usr/lib/contrail/if-vhost0';

function editKubeletNodes(draft: Draft, edit: InterfaceEdit): void {
  const before = draft.project;
  const wirings = wiringsOf(before).filter(({ role }) => role !== 'master');
  editWirings(draft, before, wirings, edit);
  followDevices(draft, before);
}

function attach(editor: InterfaceEditor, nic: HostInterface): void {
  const entry = new Map(Object.entries<Value>({ enabled: true, type: 'eth', proto: 'manual' }));
  editor.entries.set(vhost, entry);
  const device = interfaceOf([vhost, entry]);
  setMembers(editor, device, [nic.name]);
  editor.set(device, { pre_up_cmds: [startCommand] });
}

function detach(editor: InterfaceEditor): void {
  const [device, nic] = [editor.named(vhost), nicUnderVhost(editor.all)];
  if (!device) return;
  if (!nic) throw new Refusal(`${vhost} names no NIC in use_interfaces, so its address has nowhere to go.`);
  const commands = editor.raw(device, 'pre_up_cmds');
  const others = isList(commands) ? commands.filter((command) => command !== startCommand) : [];
  editor.set(device, { pre_up_cmds: others.length > 0 ? others : undefined });
  removeInterface(editor, device, nic);
}

/** Puts vhost0 on the NIC that has the control address. */
export function addVrouter(draft: Draft): void {
  editKubeletNodes(draft, (editor) => {
    if (editor.named(vhost)) return;
    // A role that has no node yet has no address either.
    const address = dig(editor.pillar, '_param', 'single_address') ?? paramReference('single_address');
    const nic = editor.all.find((each) => addressingOf(each) === address);
    if (nic) return attach(editor, nic);
    throw new Refusal(
      `No interface has the control address, so ${vhost} has no NIC to take over. Add one under Interfaces first.`,
    );
  });
}

/** Removes vhost0, and gives all that it carries to the NIC below it. */
export function removeVrouter(draft: Draft): void {
  editKubeletNodes(draft, detach);
}

/** On a NIC with an address, vhost0 takes that one over. On one without, it keeps its own. */
export function moveVrouter(draft: Draft, name: string): void {
  editKubeletNodes(draft, (editor) => {
    const [device, nic] = [editor.named(vhost), editor.named(name)];
    if (!device || !nic || nicUnderVhost(editor.all)?.key === nic.key) return;
    if (!addressingOf(nic)) return setMembers(editor, device, [name]);
    detach(editor);
    attach(editor, nic);
  });
}
