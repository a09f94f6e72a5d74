import type { FormSetting } from '../../../edit/fields/form';
import { Refusal } from '../../../edit/outcome';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { type FieldValue, optionsOf, type Prompt } from '../../../spec/input';
import type { RoleKey } from '../../../spec/setting';
import { dig } from '../../../yaml/value';
import { setAddress, setGateway, setProto } from './addressing';
import { followDevices } from './follow-devices';
import { editInterfaces, type InterfaceEditor } from './interface-editor';
import { interfacePrompts, probingModes } from './interface-prompts';
import { renameInterface } from './rename-interface';
import { isBuiltOn, setMembers } from './stacking';
import * as host from './host-interface';

type Edit = (editor: InterfaceEditor, own: host.HostInterface, value: FieldValue) => unknown;

const protos = [
  { value: 'static', label: 'Static' },
  { value: 'dhcp', label: 'DHCP' },
  { value: 'manual', label: 'Manual (no address)' },
];

/** The keys that only a field asks for. */
const prompts = {
  proto: {
    label: 'Addressing',
    help: 'How the interface gets its address.',
    input: { kind: 'choice', choices: protos },
  },
  lacp_rate: { label: 'LACP rate', input: { kind: 'choice', choices: optionsOf('slow', 'fast') } },
  arp_ip_target: {
    label: 'ARP targets',
    help: 'Addresses that the bond probes to test its links. Only balance-rr and balance-xor need them.',
    input: { kind: 'list', noun: 'ARP target', format: 'address', max: 16 },
  },
  mtu: { label: 'MTU', input: { kind: 'integer', min: 68, max: 65536 } },
  name_servers: {
    label: 'Nameservers',
    input: { kind: 'list', noun: 'nameserver', format: 'address', max: 3 },
  },
  pre_up_cmds: {
    label: 'Pre-up commands',
    help: 'Shell commands to run before the interface comes up. Salt up to 3000 writes them, and 3006 drops them.',
    input: { kind: 'list', noun: 'command', format: 'command' },
  },
  enabled: { label: 'Up at boot', input: { kind: 'switch' } },
} satisfies Record<string, Omit<Prompt, 'id'>>;

const setMode: Edit = (editor, own, mode) => {
  if (probingModes.includes(String(mode)) && !dig(own.settings, 'arp_ip_target'))
    throw new Refusal(`Salt wants an ARP target for ${mode}. Add one below first.`);
  editor.set(own, { mode: String(mode) });
};

const setParent: Edit = (editor, own, name) => {
  const device = editor.named(String(name));
  if (!device || isBuiltOn(editor, device, own.name))
    throw new Refusal(`${own.name} cannot be built on itself.`);
  editor.set(own, { use_interfaces: [editor.rawName(device)] });
};

/** The fields of one interface, which depend on its type and on what it has. */
export function interfaceSettings(project: Project, scope: Scope, each: host.HostInterface): FormSetting[] {
  const asked = interfacePrompts(project, scope, each.name);
  const at = (...keys: string[]): RoleKey[] =>
    keys.flatMap((key) => host.interfaceKeys(scope, each.key, key));
  const field = (key: string, prompt: Omit<Prompt, 'id'>, details?: Partial<FormSetting>): FormSetting => {
    return { ...prompt, id: `${each.key}:${key}`, keys: at(key), follow: false, ...details };
  };
  const plain = (key: keyof typeof prompts, optional = true): FormSetting =>
    field(key, prompts[key], { optional });
  const editing =
    (edit: Edit, restacks = false): Required<FormSetting>['write'] =>
    (draft, _, value) => {
      const editOwn = (editor: InterfaceEditor, own = editor.named(each.name)): unknown =>
        own && edit(editor, own, value);
      editInterfaces(draft, scope, editOwn, restacks);
    };
  const naming = (shown: string, nameOf: (value: string) => string, first?: Edit): Partial<FormSetting> => ({
    deliberate: true,
    read: () => shown,
    write(draft, _, value) {
      if (first) editing(first)(draft, scope, value);
      renameInterface(draft, scope, each, nameOf(String(value)));
    },
  });
  // Reset and the netmask's plain write reach the vRouter this way.
  const settle: FormSetting['settle'] = (draft) => followDevices(draft, draft.before);

  const [parent, tag = ''] = [host.vlanParent(each), each.name.split('.').at(-1)];
  const mode = each.type === 'bond' && String(dig(each.settings, 'mode'));
  const hasAddress = host.hasAddress(each);
  const isPort = host
    .interfacesOf(project, scope)
    .some((other) => other.type === 'bridge' && host.lowerDevices(other).includes(each.name));
  const isAddressable = hasAddress || !(isPort || each.type === 'slave');
  const fields = [
    !parent && field('name', asked.name, { ...naming(each.name, String), follow: true }),
    parent &&
      field(
        'use_interfaces',
        asked.parent,
        naming(parent, (name) => `${name}.${tag}`, setParent),
      ),
    parent &&
      field(
        'name',
        asked.tag,
        naming(tag, (id) => `${parent}.${Number(id)}`),
      ),
    (each.type === 'bond' || each.type === 'bridge') &&
      field('use_interfaces', asked[each.type], {
        deliberate: true,
        read: () => host.lowerDevices(each),
        write: editing((editor, own, names) => setMembers(editor, own, names as string[]), true),
      }),
    mode && field('mode', asked.mode, { write: editing(setMode) }),
    mode === '802.3ad' && plain('lacp_rate'),
    mode && plain('arp_ip_target', !probingModes.includes(mode)),
    isAddressable &&
      field('proto', prompts.proto, {
        followers: at('address', 'netmask', 'gateway'),
        read: () => host.protoOf(each),
        write: editing((editor, own, proto) => setProto(editor, own, String(proto))),
        settle,
      }),
    isAddressable &&
      field('address', asked.address, {
        optional: !hasAddress,
        followers: at('proto', 'netmask', 'gateway'),
        write: editing((editor, own, address) => address && setAddress(editor, own, address)),
        settle,
      }),
    hasAddress && field('netmask', asked.netmask, { settle }),
    hasAddress && field('gateway', asked.gateway, { optional: true, write: editing(setGateway) }),
    plain('mtu'),
    isAddressable && plain('name_servers'),
    plain('pre_up_cmds'),
    plain('enabled', false),
  ];
  return fields.flatMap((setting) => setting || []);
}
