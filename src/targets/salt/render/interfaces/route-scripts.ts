import type { Line, Preview, PreviewError } from '../../../../spec/preview';
import { buildPreview } from '../build-preview';
import type { NetworkStates, RoutesState, RouteState } from './network-states';

const routeScriptsPath = '/etc/network/if-';

export function renderRouteScripts(states: NetworkStates): Preview[] {
  const scripts = states.routes.flatMap((state) => [
    script(state, 'up', 'add', states.errors),
    script(state, 'down', 'del', states.errors),
  ]);
  // `bond0.10` and `bond0_10` share a file, and the later one wins.
  return [...new Map(scripts.map((preview) => [preview.path, preview])).values()];
}

function script(
  state: RoutesState,
  event: string,
  verb: string,
  compileErrors: readonly PreviewError[],
): Preview {
  const { name, key, routes } = state;
  const errors = [...compileErrors];
  if (routes.length === 0 && errors.length === 0) {
    key.at('route').reportingTo(errors).fail('is empty, and Salt needs at least one route');
  }
  const lines = [
    '#!/bin/sh',
    `# ${verb}`,
    { text: `test "\${IFACE}" = "${name}" || exit 0`, help: `Runs only when ${name} goes ${event}.`, key },
    ...routes.flatMap((route) => [`# ${route.name}`, routeLine(route, verb, name)]),
  ];
  const path = `${routeScriptsPath}${event}.d/route-${name.replaceAll('.', '_')}`;
  return buildPreview({ path, language: 'shell', lines, errors });
}

function routeLine({ key, address, netmask, gateway }: RouteState, verb: string, device: string): Line {
  const target = (address.isTrue() ? address.text() : '') + (netmask.isTrue() ? `/${netmask.text()}` : '');
  const via = gateway?.isTrue() ? `via ${gateway.text()}` : '';
  const help = `A static route.${key.at('metric').isSet ? ' The formula drops its metric.' : ''}`;
  return { text: `ip route ${verb} ${target} ${via} dev ${device}`, help, key };
}
