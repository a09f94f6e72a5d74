import { prefixOf } from '../../net/address';
import type { Project } from '../../project/project';
import { entriesOf, textOf } from '../../yaml/plain';
import { isTruthy } from '../../yaml/python';
import { dig, isList, type Value } from '../../yaml/value';

export interface StackPart {
  readonly name: string;
  /** Its key under `linux:network:interface`. None for a name that others use and nothing defines. */
  readonly key?: string;
  readonly kind: 'nic' | 'bond' | 'vlan' | 'bridge' | 'other';
  /** What it is, in a word or two. */
  readonly detail: string;
  readonly address?: string;
  readonly isEnabled: boolean;
  /** The names of the parts that carry it. */
  readonly restsOn: readonly string[];
}

/** A node's interfaces with what each rests on, as the kernel would stack them. */
export function interfaceStack(project: Project, { node }: { readonly node: string }): StackPart[] {
  const found = project.findNode(node);
  return found ? stackOf(project.resolve(found.name).parameters) : [];
}

export function stackOf(pillar: Value): StackPart[] {
  const links = entriesOf(dig(pillar, 'linux', 'network', 'interface')).map(([key, link]) => ({
    key,
    link,
    name: textOf(dig(link, 'name')) ?? key,
  }));
  const parts = links.map(({ key, link, name }): StackPart => {
    const type = textOf(dig(link, 'type')) ?? '';
    const joined = links
      .filter((other) => ['master', 'bridge', 'ovs_bridge'].some((tie) => dig(other.link, tie) === name))
      .map((other) => other.name);
    // Salt takes a VLAN's parent from its name, whatever `use_interfaces` says.
    const named =
      type === 'vlan' && name.includes('.')
        ? [name.replace(/\.\d*/g, '')]
        : ['slaves', 'use_interfaces'].flatMap((list) => namesIn(dig(link, list)));
    const restsOn = [...new Set([...named, ...joined])].filter((other) => other !== name);
    const isEnabled = isTruthy(dig(link, 'enabled') ?? true);
    return {
      key,
      name,
      ...identify(name, type, link, restsOn.length > 0),
      address: addressOf(link),
      isEnabled,
      restsOn,
    };
  });
  const undefinedNames = new Set(parts.flatMap(({ restsOn }) => restsOn));
  for (const { name } of parts) undefinedNames.delete(name);
  const absent = [...undefinedNames].map((name): StackPart => ({
    name,
    kind: 'other',
    detail: 'not in the model',
    isEnabled: false,
    restsOn: [],
  }));
  return [...parts, ...absent];
}

function namesIn(value: Value | undefined): string[] {
  return isList(value) ? value.flatMap((item) => textOf(item) ?? []) : (textOf(value)?.match(/\S+/g) ?? []);
}

function identify(
  name: string,
  type: string,
  link: Value,
  isCarried: boolean,
): Pick<StackPart, 'kind' | 'detail'> {
  if (type.endsWith('bond')) return { kind: 'bond', detail: textOf(dig(link, 'mode')) ?? 'bond' };
  if (type.endsWith('bridge')) return { kind: 'bridge', detail: type === 'bridge' ? type : 'OVS bridge' };
  if (type === 'vlan') return { kind: 'vlan', detail: `VLAN ${/\d+$/.exec(name)?.[0] ?? ''}`.trim() };
  if (name === 'vhost0') return { kind: 'other', detail: 'vRouter' };
  if (type === 'eth' || type === 'slave')
    return isCarried ? { kind: 'other', detail: 'virtual' } : { kind: 'nic', detail: 'NIC' };
  return { kind: 'other', detail: type.replaceAll('_', ' ') || 'no type' };
}

function addressOf(link: Value): string | undefined {
  const address = textOf(dig(link, 'address'));
  const netmask = textOf(dig(link, 'netmask'));
  const proto = textOf(dig(link, 'proto')) ?? (address ? 'static' : 'dhcp');
  if (dig(link, 'type') === 'slave') return undefined;
  if (proto === 'dhcp') return 'DHCP';
  return address && (netmask ? `${address}/${prefixOf(netmask) ?? netmask}` : address);
}
