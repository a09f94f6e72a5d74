import { listOf } from '../../../edit/fields/field-value';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { roleKey, type RoleKey } from '../../../spec/setting';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';

/** The device of OpenContrail's vRouter. It takes over the addressing of the NIC below it. */
export const vhost = 'vhost0';

export interface HostInterface {
  readonly key: string;
  /** The device's name, which other interfaces refer to. It may differ from the key. */
  readonly name: string;
  readonly type: string;
  readonly settings: Value;
}

export function interfaceOf([key, settings]: [string, Value]): HostInterface {
  const [name, type] = [textOf(dig(settings, 'name')), textOf(dig(settings, 'type'))];
  return { key, name: name ?? key, type: type ?? 'eth', settings };
}

export function interfacesIn(pillar: Value | undefined): HostInterface[] {
  return entriesOf(dig(pillar, 'linux', 'network', 'interface')).map(interfaceOf);
}

export function pillarOf(project: Project, scope: Scope): Value | undefined {
  return ScopedModel.of(project, scope).representatives[0]?.node.parameters;
}

export function interfacesOf(project: Project, scope: Scope): HostInterface[] {
  return interfacesIn(pillarOf(project, scope));
}

export function hasAddress({ settings }: HostInterface): boolean {
  return dig(settings, 'address') !== undefined;
}

/** The formula's own choice where `proto` is unset. */
export function protoOf(each: HostInterface): string {
  return textOf(dig(each.settings, 'proto')) ?? (hasAddress(each) ? 'static' : 'dhcp');
}

/** An interface's address, or else the way it gets one. Undefined where it has none. */
export function addressingOf(each: HostInterface | undefined): string | undefined {
  const addressing = each && (textOf(dig(each.settings, 'address')) ?? protoOf(each));
  return addressing === 'manual' || each?.type === 'slave' ? undefined : addressing;
}

export function vlanParent({ name, type }: HostInterface): string | undefined {
  return type === 'vlan' ? /^(.+)\.\d+$/.exec(name)?.[1] : undefined;
}

/** The names of the devices that an interface is built on. */
export function lowerDevices(each: HostInterface): string[] {
  const slaves = textOf(dig(each.settings, 'slaves'))?.split(/\s+/) ?? [];
  const used = listOf(dig(each.settings, 'use_interfaces'));
  return [...new Set([...slaves, vlanParent(each) ?? '', ...used].filter(Boolean))];
}

export function nicUnderVhost(all: readonly HostInterface[]): HostInterface | undefined {
  const device = all.find(({ name }) => name === vhost);
  return device && all.find(({ name }) => name === lowerDevices(device)[0]);
}

/** A key under `linux:network:interface`. For the whole cluster it is that of the Kubernetes nodes. */
export function interfaceKeys(scope: Scope, ...path: string[]): RoleKey[] {
  return [roleKey(scope.kind === 'cluster' ? 'kubernetes' : 'all', 'linux:network:interface', ...path)];
}
