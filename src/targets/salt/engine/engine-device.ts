import type { Draft } from '../../../edit/draft';
import { Refusal } from '../../../edit/outcome';
import { paramReference } from '../../../edit/sources';
import type { EngineScreen } from '../../../engines/salt-part';
import { saltParts } from '../../../engines/salt-parts';
import type { Engine, EngineUse } from '../../../spec/engine';
import { optionsOf } from '../../../spec/input';
import type { Interface } from '../../../spec/interface';
import { dig, isList, type Value } from '../../../yaml/value';
import { followDevices } from '../../linux/network/follow-devices';
import { addressingOf, nicUnder } from '../../linux/network/host-interface';
import { editWirings, type InterfaceEdit, type InterfaceEditor } from '../../linux/network/interface-editor';
import { removeInterface, setMembers } from '../../linux/network/stacking';
import { wiringsOf } from '../../linux/network/wirings';
import { readInterface, readInterfaces } from '../../linux/read-interfaces';

/** The device that an engine creates on each node, over one NIC. */
interface EngineDevice {
  readonly name: string;
  readonly startCommand: string;
}

function deviceOf({ device, family }: Engine): EngineDevice | undefined {
  const agent = saltParts.get(family)?.deviceAgent;
  return device && agent ? { name: device, startCommand: agent.startCommand } : undefined;
}

function editKubeletNodes(draft: Draft, edit: InterfaceEdit): void {
  const before = draft.project;
  const wirings = wiringsOf(before).filter(({ role }) => role !== 'master');
  editWirings(draft, before, wirings, edit);
  followDevices(draft, before);
}

function attach(editor: InterfaceEditor, { name, startCommand }: EngineDevice, nic: Interface): void {
  const entry = new Map(Object.entries<Value>({ enabled: true, type: 'eth', proto: 'manual' }));
  editor.entries.set(name, entry);
  const device = readInterface([name, entry]);
  setMembers(editor, device, [nic.name]);
  editor.set(device, { pre_up_cmds: [startCommand] });
}

function detach(editor: InterfaceEditor, { name, startCommand }: EngineDevice): void {
  const [device, nic] = [editor.named(name), nicUnder(editor.all, name)];
  if (!device) return;
  if (!nic) throw new Refusal(`${name} names no NIC in use_interfaces, so its address has nowhere to go.`);
  const commands = editor.raw(device, 'pre_up_cmds');
  const others = isList(commands) ? commands.filter((command) => command !== startCommand) : [];
  editor.set(device, { pre_up_cmds: others.length > 0 ? others : undefined });
  removeInterface(editor, device, nic);
}

/** Puts an engine's device, if it has one, on the NIC that has the control address. */
export function addDevice(draft: Draft, engine: Engine): void {
  const device = deviceOf(engine);
  if (!device) return;
  editKubeletNodes(draft, (editor) => {
    if (editor.named(device.name)) return;
    // A role that has no node yet has no address either.
    const address = dig(editor.pillar, '_param', 'single_address') ?? paramReference('single_address');
    const nic = editor.all.find((each) => addressingOf(each) === address);
    if (nic) return attach(editor, device, nic);
    throw new Refusal(
      `No interface has the control address, so ${device.name} has no NIC to take over. Add one under Interfaces first.`,
    );
  });
}

/** Removes the device, and gives all that it carries to the NIC below it. */
export function removeDevice(draft: Draft, engine: Engine): void {
  const device = deviceOf(engine);
  if (device) editKubeletNodes(draft, (editor) => detach(editor, device));
}

/** On a NIC with an address, the device takes that one over. On one without, it keeps its own. */
function moveDevice(draft: Draft, device: EngineDevice, name: string): void {
  editKubeletNodes(draft, (editor) => {
    const [own, nic] = [editor.named(device.name), editor.named(name)];
    if (!own || !nic || nicUnder(editor.all, device.name)?.key === nic.key) return;
    if (!addressingOf(nic)) return setMembers(editor, own, [name]);
    detach(editor, device);
    attach(editor, device, nic);
  });
}

export function nicChoice(pillar: Value, { engine }: EngineUse): EngineScreen['nicChoice'] {
  const all = readInterfaces(pillar);
  const [device, nic] = [deviceOf(engine), nicUnder(all, engine.device)];
  if (!device || !nic) return undefined;
  const others = all.filter(({ name, type }) => name !== device.name && type !== 'slave');
  return {
    input: { kind: 'choice', choices: optionsOf(...others.map(({ name }) => name)) },
    read: () => nic.name,
    write: (draft, _, name) => moveDevice(draft, device, name as string),
  };
}
