import { ScopedModel } from '../../../edit/fields/scoped-model';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { keyAt } from '../../../spec/describe-key';
import type { Interface } from '../../../spec/interface';
import type { Key } from '../../../spec/key';
import type { RoleKey } from '../../../spec/setting';
import { textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { interfacesKey, readInterfaces } from '../read-interfaces';

/** An interface borrows its network's parameters, so a write never goes through to them. */
export const inPlace = { follow: false };

/** Whose interfaces a scope means. For the whole cluster it is the Kubernetes nodes. */
export const rolesIn = (scope: Scope): RoleKey['role'] => (scope.kind === 'cluster' ? 'kubernetes' : 'all');

export function interfaceKeys(scope: Scope, ...path: string[]): RoleKey[] {
  return [{ role: rolesIn(scope), path: [...interfacesKey, ...path] }];
}

/** What the target's schema says of an interface, or of a key in it. */
export function interfaceRow(project: Project, name: string, ...path: string[]): Key | undefined {
  return keyAt(project.target.keys, [...interfacesKey, name, ...path]);
}

export function pillarOf(project: Project, scope: Scope): Value | undefined {
  return ScopedModel.of(project, scope).representatives[0]?.node.parameters;
}

export function interfacesOf(project: Project, scope: Scope): readonly Interface[] {
  return readInterfaces(pillarOf(project, scope));
}

/** The whole cluster stands for each role of its Kubernetes nodes. */
export function scopesIn(project: Project, scope: Scope): Scope[] {
  if (scope.kind !== 'cluster') return [scope];
  const { representatives } = ScopedModel.of(project, scope);
  return (['compute', 'control'] as const)
    .filter((role) => representatives.some((each) => each.role === role))
    .map((role) => ({ kind: 'role', role }));
}

/** The interfaces of each role in a scope. */
export function interfacesByRole(project: Project, scope: Scope): (readonly Interface[])[] {
  return scopesIn(project, scope).flatMap((each) =>
    ScopedModel.of(project, each).representatives.map(({ node }) => readInterfaces(node.parameters)),
  );
}

export const lowerDevices = ({ lower }: Interface): string[] =>
  [...new Set(lower.map(({ value }) => value))].filter(Boolean);

export const parentOf = ({ lower }: Interface): string | undefined =>
  lower.find(({ tie }) => tie === 'parent')?.value;

/** Those that every role of a scope has, built in the same way. */
export function sharedInterfaces(project: Project, scope: Scope): Interface[] {
  const [first = [], ...others] = interfacesByRole(project, scope);
  const shape = (each: Interface): string => [each.key, each.name, each.type, lowerDevices(each)].join(' ');
  return first.filter((each) => others.every((all) => all.some((other) => shape(other) === shape(each))));
}

/** A malformed one counts, and so does a reference that a role without nodes cannot resolve. */
export const hasAddress = ({ settings }: Interface): boolean => dig(settings, 'address') !== undefined;

/** An interface's address, or else the way it gets one. Undefined where it has none. */
export function addressingOf(each: Interface | undefined): string | undefined {
  const addressing = each && (textOf(dig(each.settings, 'address')) ?? each.proto);
  return addressing === 'manual' || each?.type === 'slave' ? undefined : addressing;
}

/** The first device that the one with this name is built on. */
export function nicUnder(all: readonly Interface[], name: string | undefined): Interface | undefined {
  const device = all.find((each) => each.name === name);
  return device && all.find((each) => each.name === lowerDevices(device)[0]);
}
