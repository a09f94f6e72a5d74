import { writeSetting } from '../../../edit/fields/field-value';
import {
  type Action,
  type Form,
  type FormSetting,
  type Section,
  textQuestion,
} from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { serviceRangeOf } from '../../../edit/networks/require-range';
import { parseAddress } from '../../../net/address';
import { contains, parseCidr } from '../../../net/subnet';
import { networkParam } from '../../../project/network-names';
import type { Project } from '../../../project/project';
import { segmentsOf } from '../../../project/segments';
import type { Scope } from '../../../spec/cluster-node';
import { keyAt } from '../../../spec/describe-key';
import { type FieldValue, type Option, typedText } from '../../../spec/input';
import type { Interface } from '../../../spec/interface';
import { type Row, rowsIn, type Setting, settingAt, settingOf } from '../../../spec/setting';
import { dig, type Value } from '../../../yaml/value';
import { routerAddress } from './addressing';
import {
  inPlace,
  interfaceKeys,
  interfaceRow,
  interfacesByRole,
  interfacesOf,
  scopesIn,
} from './host-interface';
import { networkReferences } from './network-references';
import {
  addRoute,
  destinationKeys,
  destinationOf,
  refuseSecondRoute,
  removeRoute,
  requireDestination,
  routesOf,
} from './routes';

/** The field of a route's row. The gateway may be chosen from the networks' parameters. */
function routeSetting(project: Project, scope: Scope, route: string[], key: 'address' | 'gateway'): Setting {
  const setting = {
    ...settingAt(project.target.keys, interfaceKeys(scope, ...route, key)),
    ...inPlace,
    hasDefault: false,
  };
  if (key === 'address') return setting;
  const offer = (fact: 'gateway' | 'address', rename: (label: string) => string): Option[] =>
    networkReferences(project, scope, fact, ['', '6']).map(({ value, label }) => ({
      value,
      label: rename(label.replace('network', fact)),
    }));
  const references = [
    ...offer('gateway', String),
    ...offer('address', (label) => `Own ${label.toLowerCase()}`),
  ];
  return { ...setting, input: { kind: 'text', format: 'address', references } };
}

/** 0.0.0.0 is the usual way to say that there is no next hop. */
function nextHop(project: Project, gateway: FieldValue = ''): string | undefined {
  if (gateway === '') return undefined;
  return gateway === '0.0.0.0' ? gateway : routerAddress(project, gateway);
}

/** A segment's router becomes the network's gateway, so that the route holds in every rack. */
function forEveryRack(project: Project, scope: Scope, gateway: FieldValue = ''): FieldValue {
  const address = parseAddress(typedText(gateway));
  const segment = segmentsOf(project).find(
    (each) => contains(each.subnet, address) && parseAddress(each.gateway) === address,
  );
  const reference = segment && `_param:${networkParam(segment.name, 'gateway')}`;
  const offered = networkReferences(project, scope, 'gateway', ['', '6']).find(
    ({ value }) => value === reference,
  );
  return offered ? { reference: offered.value } : gateway;
}

/** What a target's routes have besides a destination and a gateway. */
function furtherRows(project: Project, key: string): Row[] {
  return rowsIn(interfaceRow(project, key, 'route', 'any')?.children).filter(
    ({ path }) => path[0] !== 'address' && path[0] !== 'gateway',
  );
}

function routePart(
  project: Project,
  scope: Scope,
  { key }: Interface,
  [name, route]: [string, Value],
): Section {
  const id = `${key}:route:${name}`;
  const keysOf = (...keys: string[]): FormSetting['keys'] =>
    keys.flatMap((each) => interfaceKeys(scope, key, 'route', name, each));
  const gateway = { ...routeSetting(project, scope, [key, 'route', name], 'gateway'), id: `${id}:gateway` };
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
        ...routeSetting(project, scope, [key, 'route', name], 'address'),
        id: `${id}:destination`,
        keys: keysOf('address', 'netmask'),
        read: () => destinationOf(route),
        write(draft, _, value) {
          const halves = Object.entries(destinationKeys(requireDestination(typedText(value))));
          if (halves.every(([field, text]) => dig(route, field) === text)) return;
          // Both halves are written, or a change to the inherited one would make another destination of it.
          for (const [field, text] of halves) {
            const { raw = text } = readField(project, scope, keysOf(field), inPlace);
            const wanted = dig(route, field) === text ? raw : text;
            writeField(draft, scope, keysOf(field), wanted, { ...inPlace, pin: true });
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
      ...furtherRows(project, key).map((row) => ({
        ...settingOf(row, keysOf(String(row.path[0]))),
        ...inPlace,
        id: `${id}:${row.path[0]}`,
        hasDefault: false,
        settle: refuseSecondRoute,
      })),
    ],
  };
}

function routeActions(project: Project, scope: Scope, { key }: Interface): Action[] {
  // These tell apart two routes to one destination.
  const numbers = furtherRows(project, key)
    .filter(({ type }) => type === 'integer')
    .map((row) => settingOf(row, []));
  const add: Action = {
    id: `add-route:${key}`,
    label: 'Add route',
    icon: 'add',
    questions: [
      { ...routeSetting(project, scope, [key, 'route', 'new'], 'address'), id: 'destination' },
      routeSetting(project, scope, [key, 'route', 'new'], 'gateway'),
      ...numbers,
      {
        ...textQuestion('name', 'Name', 'name', 'The route’s key in the model.'),
        optional: true,
        placeholder: 'after the destination',
      },
    ],
    run(draft, answers) {
      const to = typedText(answers.destination);
      const further = numbers.flatMap(({ id }) => (answers[id] ? [[id, Number(answers[id])] as const] : []));
      const name = typedText(answers.name) || ['to', to.replace(/\W/g, '_'), ...further.flat()].join('_');
      addRoute(draft, scope, {
        key,
        name,
        destination: to,
        further: Object.fromEntries(further),
        gateway: () => nextHop(project, forEveryRack(project, scope, answers.gateway)),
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
        gateway: (each) => readField(project, each, interfaceKeys(each, key, 'address'), inPlace).raw,
      });
      return 'Route the service range';
    },
  };
  return [services, add];
}

/** One without an address, such as a bond's member, is listed only for the routes that it has. */
function takesRoutes(each: Interface): boolean {
  return (each.proto !== 'manual' && each.type !== 'slave') || routesOf(each).length > 0;
}

/** For the whole cluster: the interfaces and the routes that control and compute nodes have in common. */
function routeSections(project: Project, scope: Scope): Section[] {
  const byRole = interfacesByRole(project, scope);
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

function resolverSection(project: Project): Section {
  const path = ['linux', 'network', 'resolv'];
  const resolv = keyAt(project.target.keys, path);
  return {
    id: 'resolver',
    title: 'DNS',
    description: `${resolv?.help ?? ''} Pods use the cluster DNS.`,
    settings: rowsIn(resolv?.children, path).map((row) => ({
      ...settingOf(row, [{ role: 'all', path: row.path }]),
      id: `resolv:${row.path.at(-1)}`,
      hasDefault: false,
    })),
  };
}

export const routesForm: Form = (project, scope) => [
  ...routeSections(project, scope),
  resolverSection(project),
];
