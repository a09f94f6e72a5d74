import { writeSetting } from '../../../edit/fields/field-value';
import type { Action, Form, FormSetting, Section } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { serviceRangeOf } from '../../../edit/networks/require-range';
import { parseCidr } from '../../../net/subnet';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { FieldValue, Input } from '../../../spec/input';
import { dig, type Value } from '../../../yaml/value';
import { hostAddress } from './addressing';
import { type HostInterface, interfaceKeys, interfacesOf, protoOf } from './host-interface';
import { networkReferences } from './network-references';
import { resolverSection } from './resolver-section';
import {
  addRoute,
  destinationKeys,
  destinationOf,
  refuseSecondRoute,
  removeRoute,
  requireDestination,
  routesOf,
  scopesIn,
} from './routes';

const destination = {
  label: 'Destination',
  help: 'The network that the route leads to.',
  input: { kind: 'text', format: 'subnet' },
} as const;

function gatewayPrompt(
  project: Project,
  scope: Scope,
): { label: string; help: string; input: Input; optional: true } {
  const role = scope.kind === 'cluster' ? 'kubernetes' : 'all';
  const offered = (['gateway', 'address'] as const).flatMap((fact) =>
    networkReferences(project, scope, role, fact).map(({ value, label }) => ({
      value,
      label:
        fact === 'gateway'
          ? label.replace('network', 'gateway')
          : `Own ${label.toLowerCase().replace('network', 'address')}`,
    })),
  );
  const input: Input = { kind: 'text', format: 'address', references: offered };
  return {
    label: 'Gateway',
    help: 'The next hop. Without one the destination is taken to be on the link.',
    input,
    optional: true,
  };
}

/** 0.0.0.0 is the usual way to say that there is no next hop. */
function nextHop(project: Project, gateway: FieldValue = ''): string | undefined {
  if (gateway === '') return undefined;
  return gateway === '0.0.0.0' ? gateway : hostAddress(project, gateway);
}

function routePart(
  project: Project,
  scope: Scope,
  { key }: HostInterface,
  [name, route]: [string, Value],
): Section {
  const id = `${key}:route:${name}`;
  const keysOf = (...keys: string[]): FormSetting['keys'] =>
    keys.flatMap((each) => interfaceKeys(scope, key, 'route', name, each));
  const gateway: FormSetting = {
    ...gatewayPrompt(project, scope),
    id: `${id}:gateway`,
    keys: keysOf('gateway'),
    follow: false,
  };
  const remove: Action = {
    id: `remove:${id}`,
    label: 'Remove route',
    icon: 'remove',
    run(draft) {
      removeRoute(draft, scope, key, name);
      return `Remove the route ${name}`;
    },
  };
  return {
    id,
    title: name,
    actions: [remove],
    settings: [
      {
        ...destination,
        id: `${id}:destination`,
        keys: keysOf('address', 'netmask'),
        follow: false,
        read: () => destinationOf(route),
        write(draft, _, value) {
          const halves = Object.entries(destinationKeys(requireDestination(String(value))));
          if (halves.every(([field, text]) => dig(route, field) === text)) return;
          // Both halves are written, or a change to the inherited one would make another destination of it.
          for (const [field, text] of halves) {
            const { raw = text } = readField(project, scope, keysOf(field), { follow: false });
            const wanted = dig(route, field) === text ? raw : text;
            writeField(draft, scope, keysOf(field), wanted, { follow: false, pin: true });
          }
        },
        settle: refuseSecondRoute,
      },
      {
        ...gateway,
        write(draft, _, value) {
          nextHop(project, value);
          writeSetting(draft, scope, gateway, value);
        },
      },
    ],
  };
}

function routeActions(project: Project, scope: Scope, { key }: HostInterface): Action[] {
  const add: Action = {
    id: `add-route:${key}`,
    label: 'Add route',
    icon: 'add',
    questions: [
      { ...destination, id: 'destination' },
      { ...gatewayPrompt(project, scope), id: 'gateway' },
      {
        id: 'name',
        label: 'Name',
        help: 'The route’s key in the model.',
        input: { kind: 'text', format: 'name' },
        optional: true,
        placeholder: 'after the destination',
      },
    ],
    run(draft, answers) {
      const to = String(answers.destination);
      const name = String(answers.name || `to_${to.replace(/\W/g, '_')}`);
      addRoute(draft, scope, {
        key,
        name,
        destination: to,
        gateway: () => nextHop(project, answers.gateway),
      });
      return `Add a route to ${to}`;
    },
  };
  const range = serviceRangeOf(project);
  const isRouted = (each: Scope): boolean =>
    interfacesOf(project, each).some((other) =>
      routesOf(other).some(([, route]) => destinationOf(route) === range),
    );
  if (range === undefined || !parseCidr(range) || scopesIn(project, scope).every(isRouted)) return [add];
  const services: Action = {
    id: `route-services:${key}`,
    label: 'Route the service range',
    icon: 'route',
    run(draft) {
      addRoute(draft, scope, {
        key,
        name: 'kubernetes_services',
        destination: range,
        gateway: (each) =>
          readField(project, each, interfaceKeys(each, key, 'address'), { follow: false }).raw,
      });
      return 'Route the service range';
    },
  };
  return [services, add];
}

/** One without an address, such as a bond's member, is listed only for the routes that it has. */
function takesRoutes(each: HostInterface): boolean {
  return (protoOf(each) !== 'manual' && each.type !== 'slave') || routesOf(each).length > 0;
}

/** For the whole cluster: the interfaces and the routes that control and compute nodes have in common. */
function routeSections(project: Project, scope: Scope): Section[] {
  const byRole = scopesIn(project, scope).map((each) => interfacesOf(project, each));
  const [first = [], ...others] = byRole;
  const sections = first.flatMap((each): Section[] => {
    const twins = others.flatMap((interfaces) => interfaces.filter(({ key }) => key === each.key));
    if (twins.length < others.length || ![each, ...twins].every(takesRoutes)) return [];
    const routes = routesOf(each).filter(([name]) =>
      twins.every((twin) => dig(twin.settings, 'route', name) !== undefined),
    );
    const hasMore = [each, ...twins].some((twin) => routesOf(twin).length > routes.length);
    const words = [
      routes.length > 0 || hasMore ? '' : 'None yet.',
      hasMore ? 'Choose a role above to see the routes that only it has.' : '',
    ];
    return [
      {
        id: `routes:${each.key}`,
        title: `Routes on ${each.name}`,
        description: words.join('') || undefined,
        settings: [],
        actions: routeActions(project, scope, each),
        parts: routes.map((route) => routePart(project, scope, each, route)),
      },
    ];
  });
  if (sections.length > 0) {
    const leftOut = byRole
      .flat()
      .filter((each) => takesRoutes(each) && !sections.some(({ id }) => id === `routes:${each.key}`));
    const names = [...new Set(leftOut.map(({ name }) => name))].join(', ');
    const description = `Only one role has an address on ${names}. Choose that role above.`;
    return names
      ? [...sections, { id: 'routes', title: 'Other routes', description, settings: [] }]
      : sections;
  }
  const description =
    scope.kind === 'cluster'
      ? 'Control and compute nodes have no addressed interface in common. Choose a role above.'
      : 'No interface here has an address. Add one on the Interfaces screen.';
  return [{ id: 'routes', title: 'Routes', description, settings: [] }];
}

export const routesForm: Form = (project, scope) => [...routeSections(project, scope), resolverSection];
