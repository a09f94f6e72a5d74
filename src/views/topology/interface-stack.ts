import { engines } from '../../engines/all-engines';
import type { Project } from '../../project/project';
import { addressingsOf, type Interface } from '../../spec/interface';

export interface StackPart {
  readonly name: string;
  /** Its entry's key. None for a name that others use and nothing defines. */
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
  return found ? stackOf(project.specOf(found).interfaces) : [];
}

/** @internal */
export function stackOf(interfaces: readonly Interface[]): StackPart[] {
  const parts = interfaces.map((each): StackPart => {
    const { key, name, type, lower, isEnabled } = each;
    // A VLAN rests on the device that its name gives, whatever else it lists.
    const parent = lower.filter(({ tie }) => tie === 'parent');
    const named = (parent.length > 0 ? parent : lower).map(({ value }) => value);
    const joined = interfaces.filter(({ partOf }) => partOf.includes(name)).map((other) => other.name);
    const restsOn = [...new Set([...named, ...joined])].filter((other) => other && other !== name);
    const address =
      each.proto === 'dhcp'
        ? 'DHCP'
        : addressingsOf(each)
            .flatMap(({ addressText }) => addressText ?? [])
            .join(', ') || undefined;
    const identity = identify(each, restsOn.length > 0);
    return { key, name, ...identity, address: type === 'slave' ? undefined : address, isEnabled, restsOn };
  });
  const absent = [...new Set(parts.flatMap(({ restsOn }) => restsOn))]
    .filter((name) => !interfaces.some((each) => each.name === name))
    .map((name): StackPart => ({
      name,
      kind: 'other',
      detail: 'not in the model',
      isEnabled: false,
      restsOn: [],
    }));
  return [...parts, ...absent];
}

function identify(
  { name, type = '', bondMode }: Interface,
  isCarried: boolean,
): Pick<StackPart, 'kind' | 'detail'> {
  if (type.endsWith('bond')) return { kind: 'bond', detail: bondMode ?? 'bond' };
  if (type.endsWith('bridge')) return { kind: 'bridge', detail: type === 'bridge' ? type : 'OVS bridge' };
  if (type === 'vlan') return { kind: 'vlan', detail: `VLAN ${/\d+$/.exec(name)?.[0] ?? ''}`.trim() };
  if (engines.some(({ device }) => device === name)) return { kind: 'other', detail: 'vRouter' };
  if (type === 'eth' || type === 'slave')
    return isCarried ? { kind: 'other', detail: 'virtual' } : { kind: 'nic', detail: 'NIC' };
  return { kind: 'other', detail: type.replaceAll('_', ' ') || 'no type' };
}
