import type { Draft } from '../../../edit/draft';
import { readField } from '../../../edit/fields/read-field';
import { ScopedModel } from '../../../edit/fields/scoped-model';
import { unsetField } from '../../../edit/fields/unset-field';
import { writeField } from '../../../edit/fields/write-field';
import { Refusal } from '../../../edit/outcome';
import { formatAddress } from '../../../net/address';
import { isLoopback } from '../../../net/special-ranges';
import { netmaskOf, parseCidr, type Subnet } from '../../../net/subnet';
import type { Scope } from '../../../spec/cluster-node';
import type { Interface } from '../../../spec/interface';
import { entriesOf, fromPlain, textOf } from '../../../yaml/plain';
import { dig, type Value } from '../../../yaml/value';
import { prefixOfNetmask } from '../read-interfaces';
import { inPlace, interfaceKeys, interfacesOf, scopesIn } from './host-interface';
import { wiringsOf } from './wirings';

export function routesOf({ settings }: Interface): [string, Value][] {
  return entriesOf(dig(settings, 'route'));
}

/** A route's destination as `10.0.0.0/8`, or as it stands where it is no such thing. */
export function destinationOf(route: Value): string {
  const netmask = textOf(dig(route, 'netmask'));
  return `${textOf(dig(route, 'address')) ?? ''}/${prefixOfNetmask(netmask) ?? netmask ?? ''}`;
}

export function destinationKeys(subnet: Subnet): { address: string; netmask: string | number } {
  return { address: formatAddress(subnet.first), netmask: netmaskOf(subnet) };
}

export function requireDestination(text: string): Subnet {
  const subnet = parseCidr(text);
  if (!subnet) throw new Refusal(`${text} is not a subnet such as 10.0.0.0/8.`);
  if (isLoopback(subnet.first)) throw new Refusal('No route leads to the loopback addresses.');
  return subnet;
}

/** What tells a route from others: two may share a destination where their metrics or tables differ. */
function identityOf(route: Value): string {
  const [metric, table] = ['metric', 'table'].map((key) => textOf(dig(route, key)));
  return [destinationOf(route), metric && `with the metric ${metric}`, table && `in table ${table}`]
    .filter(Boolean)
    .join(' ');
}

/** The kernel refuses a second route to one destination, on whichever interface it is. */
export function refuseSecondRoute({ before, project }: Draft): void {
  for (const { scope, who } of wiringsOf(before, project)) {
    const [old = [], now = []] = [before, project].map((each) =>
      interfacesOf(each, scope).flatMap((device) =>
        routesOf(device).map(([, route]) => ({ device, to: identityOf(route) })),
      ),
    );
    const count = (routes: typeof now, to: string): number => routes.filter((each) => each.to === to).length;
    const twice = ({ to }: (typeof now)[number]): boolean => count(now, to) > Math.max(1, count(old, to));
    const first = old.find(twice) ?? now.find(twice);
    if (first) throw new Refusal(`${first.device.name} has a route to ${first.to} already, on ${who}.`);
  }
}

interface NewRoute {
  readonly key: string;
  readonly name: string;
  readonly destination: string;
  /** Such as its metric. */
  readonly further?: Readonly<Record<string, Value>>;
  /** The raw gateway for the interface as each role has it. */
  readonly gateway: (scope: Scope) => Value | undefined;
}

export function addRoute(
  draft: Draft,
  scope: Scope,
  { key, name, destination, further, gateway }: NewRoute,
): void {
  const to = destinationKeys(requireDestination(destination));
  const identity = identityOf(fromPlain({ ...to, ...further }));
  const routesIn = (each: Scope): [string, Value][] =>
    interfacesOf(draft.project, each).flatMap((other) => (other.key === key ? routesOf(other) : []));
  const scopes = scopesIn(draft.project, scope);
  const isRouted = (each: Scope): boolean =>
    routesIn(each).some(([, route]) => identityOf(route) === identity);
  if (scopes.every(isRouted)) throw new Refusal(`This interface has a route to ${identity} already.`);
  if (scopes.some((each) => !isRouted(each) && routesIn(each).some(([taken]) => taken === name))) {
    throw new Refusal(`This interface has a route named ${name} already. Type another name.`);
  }
  // Compute comes first: where control includes it, one entry serves both.
  for (const each of scopes) {
    if (isRouted(each)) continue;
    const route = fromPlain({ ...to, gateway: gateway(each), ...further });
    writeField(draft, each, interfaceKeys(each, key, 'route', name), route, inPlace);
  }
  refuseSecondRoute(draft);
}

export function removeRoute(draft: Draft, scope: Scope, key: string, name: string): void {
  for (const each of scopesIn(draft.project, scope)) {
    const routes = interfacesOf(draft.project, each).flatMap((other) =>
      other.key === key ? routesOf(other) : [],
    );
    if (!routes.some(([taken]) => taken === name)) continue;
    const { project } = draft;
    const { layers } = readField(project, each, interfaceKeys(each, key, 'route', name), inPlace);
    const home = layers.every((layer) => ScopedModel.of(project, each).ownsLayer(layer)) ? each : scope;
    const { overriders } = readField(project, home, interfaceKeys(home, key, 'route', name), inPlace);
    // A later class that sets a part of the route would be left with that.
    const dependent = overriders.find(({ replaces }) => !replaces);
    if (dependent)
      throw new Refusal(
        `A later class changes ${name} for ${dependent.who}. Reset that first.`,
        dependent.place,
      );
    // An empty `route` is an error.
    unsetField(draft, home, interfaceKeys(home, key, 'route', ...(routes.length > 1 ? [name] : [])));
  }
}
