import type { Draft } from '../../../edit/draft';
import type { FormSetting } from '../../../edit/fields/form';
import { Refusal } from '../../../edit/outcome';
import { familyOf } from '../../../net/address';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { type FieldValue, type Prompt, typedText } from '../../../spec/input';
import type { Interface } from '../../../spec/interface';
import { meets, type RoleKey, rowsIn } from '../../../spec/setting';
import { dig } from '../../../yaml/value';
import { setAddress, setGateway, setIpv6Address, setProto } from './addressing';
import { followDevices } from './follow-devices';
import {
  hasAddress,
  inPlace,
  interfaceKeys,
  interfaceRow,
  interfacesOf,
  lowerDevices,
  parentOf,
} from './host-interface';
import { editInterfaces, type InterfaceEditor } from './interface-editor';
import { rowSetting, stackPrompts } from './interface-prompts';
import { renameInterface } from './rename-interface';
import { isBuiltOn, setMembers } from './stacking';

type Edit = (editor: InterfaceEditor, own: Interface, value: FieldValue) => unknown;

function editing({ name }: Interface, edit: Edit, restacks = false): Required<FormSetting>['write'] {
  return (draft, scope, value) => {
    const editOwn = (editor: InterfaceEditor, own = editor.named(name)): unknown =>
      own && edit(editor, own, value);
    editInterfaces(draft, scope, editOwn, restacks);
  };
}

const setParent: Edit = (editor, own, name) => {
  const device = editor.named(typedText(name));
  if (!device || isBuiltOn(editor, device, own.name))
    throw new Refusal(`${own.name} cannot be built on itself.`);
  editor.set(own, { use_interfaces: [editor.rawName(device)] });
};

/** What an interface is called and built on. */
function stackSettings(project: Project, scope: Scope, each: Interface): FormSetting[] {
  const asked = stackPrompts(project, scope, each.name);
  const field = (
    id: string,
    prompt: Prompt,
    shown: FieldValue,
    write: FormSetting['write'],
  ): FormSetting => ({
    ...prompt,
    ...inPlace,
    id,
    keys: interfaceKeys(scope, each.key, id),
    deliberate: true,
    read: () => shown,
    write,
  });
  const renaming =
    (nameOf: (typed: string) => string, first?: Edit): FormSetting['write'] =>
    (draft, _, value) => {
      if (first) editing(each, first)(draft, scope, value);
      renameInterface(draft, scope, each, nameOf(typedText(value)));
    };
  const parent = parentOf(each);
  if (parent) {
    const tag = each.name.split('.').at(-1) ?? '';
    return [
      field(
        'use_interfaces',
        asked.parent,
        parent,
        renaming((name) => `${name}.${tag}`, setParent),
      ),
      field(
        'name',
        asked.tag,
        tag,
        renaming((id) => each.name.replace(/[^.]*$/, String(Number(id)))),
      ),
    ];
  }
  const name = { ...field('name', asked.name, each.name, renaming(String)), follow: true };
  if (each.type !== 'bond' && each.type !== 'bridge') return [name];
  const write = editing(each, (editor, own, names) => setMembers(editor, own, names as string[]), true);
  return [name, field('use_interfaces', asked[each.type], lowerDevices(each), write)];
}

/** The field takes a netmask of either family. */
function requireNetmask({ project }: Draft, scope: Scope, { key, subnet }: Interface): void {
  const now = interfacesOf(project, scope).find((each) => each.key === key);
  if (!subnet || !now?.address || now.subnet) return;
  const wanted =
    familyOf(now.address.value) === 4 ? 'a netmask, such as 255.255.255.0' : 'a prefix length, such as 64';
  throw new Refusal(`Type ${wanted}.`);
}

/** What the rows about addressing do besides writing their key. False hides a row. */
function addressingBehaviour(
  project: Project,
  scope: Scope,
  each: Interface,
): Partial<Record<string, Partial<FormSetting> | false>> {
  const at = (...keys: string[]): RoleKey[] => keys.flatMap((key) => interfaceKeys(scope, each.key, key));
  // A Reset and the netmask's plain write do not pass through the editor.
  const settle: FormSetting['settle'] = (draft) => followDevices(draft, draft.before);
  const isPort = interfacesOf(project, scope).some(
    (other) => other.type === 'bridge' && lowerDevices(other).includes(each.name),
  );
  const isAddressable = hasAddress(each) || !(isPort || each.type === 'slave');
  const ipv6Keys = interfaceRow(project, each.key, 'address6') ? ['address6', 'netmask6', 'gateway6'] : [];
  const hasIpv6 = dig(each.settings, 'address6') !== undefined;
  const isIpv4 = each.address !== undefined && familyOf(each.address.value) === 4;
  return {
    proto: isAddressable && {
      followers: at('address', 'netmask', 'gateway', ...ipv6Keys),
      read: () => each.proto,
      write: editing(each, (editor, own, proto) => setProto(editor, own, typedText(proto))),
      settle,
    },
    address: isAddressable && {
      optional: !hasAddress(each),
      followers: at('proto', 'netmask', 'gateway', ...ipv6Keys),
      write: editing(each, (editor, own, address) => address && setAddress(editor, own, address)),
      settle,
    },
    netmask: hasAddress(each) && {
      settle(draft) {
        requireNetmask(draft, scope, each);
        settle(draft, scope);
      },
    },
    gateway: hasAddress(each) && { write: editing(each, setGateway) },
    address6: (hasIpv6 || isIpv4) && {
      followers: at('netmask6', 'gateway6'),
      write: editing(each, setIpv6Address),
    },
    netmask6: hasIpv6 && {},
    gateway6: (hasIpv6 || each.ipv6 !== undefined) && {
      write: editing(each, (editor, own, gateway) => setGateway(editor, own, gateway, '6')),
    },
    metric:
      ((each.gateway ?? each.ipv6?.gateway) !== undefined || dig(each.settings, 'metric') !== undefined) &&
      {},
    name_servers: isAddressable && {},
    mac: (scope.kind === 'node' || dig(each.settings, 'mac') !== undefined) && {},
  };
}

/** The fields of one interface: each of the target's rows that applies to it. */
export function interfaceSettings(project: Project, scope: Scope, each: Interface): FormSetting[] {
  const behaviour = addressingBehaviour(project, scope, each);
  const rows = rowsIn(interfaceRow(project, each.key)?.children).flatMap(
    ({ path, shownWhen, requiredWhen }) => {
      const key = String(path[0]);
      if (behaviour[key] === false || !meets(each.settings, shownWhen)) return [];
      const setting = { ...rowSetting(project, scope, each.key, key), ...behaviour[key] };
      return requiredWhen && meets(each.settings, requiredWhen) ? { ...setting, optional: false } : setting;
    },
  );
  return [...stackSettings(project, scope, each), ...rows].map((setting) => ({
    ...setting,
    id: `${each.key}:${setting.id}`,
  }));
}
