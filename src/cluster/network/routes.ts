import { entriesOf, fromPlain, textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { formatAddress, netmaskOf, prefixOf } from '../addresses/ipv4';
import { parseCidr, type Subnet } from '../addresses/subnet';
import type { Scope } from '../cluster-node';
import type { Draft } from '../draft';
import { readField } from '../fields/read-field';
import { Vantage } from '../fields/vantage';
import { Refusal } from '../outcome';
import type { Project } from '../project';
import {
  InterfaceEditor,
  interfacesOf,
  interfaceTargets,
  pillarOf,
  type HostInterface,
} from './host-interface';
import { controlNodes } from './vip-interface';

export function routesOf({ settings }: HostInterface): [string, Value][] {
  return entriesOf(dig(settings, 'route'));
}

/** A route's destination as `10.0.0.0/8`, or as it stands where it is no such thing. */
export function destinationOf(route: Value): string {
  const netmask = textOf(dig(route, 'netmask'));
  return `${textOf(dig(route, 'address')) ?? ''}/${prefixOf(netmask) ?? netmask ?? ''}`;
}

export function destinationKeys(subnet: Subnet): { address: string; netmask: string } {
  return { address: formatAddress(subnet.first), netmask: netmaskOf(subnet.prefix) };
}

export function requireSubnet(text: string): Subnet {
  const subnet = parseCidr(text);
  if (!subnet) throw new Refusal(`${text} is not a subnet such as 10.0.0.0/8.`);
  return subnet;
}

export function serviceRangeOf(project: Project): string | undefined {
  return textOf(dig(pillarOf(project, controlNodes), 'kubernetes', 'master', 'service_addresses'));
}

/** Interfaces belong to roles, so the whole cluster stands for each role of its Kubernetes nodes. */
export function scopesIn(project: Project, scope: Scope): Scope[] {
  if (scope.kind !== 'cluster') return [scope];
  const { samples } = Vantage.of(project, scope);
  return (['compute', 'control'] as const)
    .filter((role) => samples.some((sample) => sample.role === role))
    .map((role) => ({ kind: 'role', role }));
}

interface NewRoute {
  readonly key: string;
  readonly name: string;
  readonly destination: string;
  /** The raw gateway for the interface as each role has it. */
  readonly gateway: (editor: InterfaceEditor) => Value | undefined;
}

export function addRoute(draft: Draft, scope: Scope, { key, name, destination, gateway }: NewRoute): void {
  const routesIn = (each: Scope): [string, Value][] =>
    interfacesOf(draft.project, each).flatMap((other) => (other.key === key ? routesOf(other) : []));
  const scopes = scopesIn(draft.project, scope);
  const isRouted = (each: Scope): boolean =>
    routesIn(each).some(([, route]) => destinationOf(route) === destination);
  if (scopes.every(isRouted)) throw new Refusal(`This interface has a route to ${destination} already.`);
  if (scopes.some((each) => !isRouted(each) && routesIn(each).some(([taken]) => taken === name))) {
    throw new Refusal(`This interface has a route named ${name} already. Type another name.`);
  }
  // Compute comes first: where control includes it, one entry serves both.
  for (const each of scopes) {
    if (isRouted(each)) continue;
    const editor = new InterfaceEditor(draft, each);
    editor.set(
      [key, 'route', name],
      fromPlain({ ...destinationKeys(requireSubnet(destination)), gateway: gateway(editor) }),
    );
  }
}

export function removeRoute(draft: Draft, scope: Scope, key: string, name: string): void {
  for (const each of scopesIn(draft.project, scope)) {
    const editor = new InterfaceEditor(
      draft,
      scope.kind === 'cluster' && !isOwnedBy(draft, each, key, name) ? scope : each,
    );
    const routes = interfacesOf(draft.project, each).flatMap((other) =>
      other.key === key ? routesOf(other) : [],
    );
    if (!routes.some(([taken]) => taken === name)) continue;
    editor.requireRemovable(key, 'route', name);
    // The formula fails on an empty `route`.
    editor.unset(key, 'route', ...(routes.length > 1 ? [name] : []));
  }
}

function isOwnedBy(draft: Draft, scope: Scope, key: string, name: string): boolean {
  const vantage = Vantage.of(draft.project, scope);
  const { layers } = readField(draft.project, scope, interfaceTargets(scope, key, 'route', name), {
    follow: false,
  });
  return layers.every((layer) => vantage.ownsLayer(layer));
}
