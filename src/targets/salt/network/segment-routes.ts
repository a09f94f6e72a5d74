import type { Draft } from '../../../edit/draft';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { setNetworkParams } from '../../../edit/networks/list-segments';
import { scopeFile } from '../../../edit/nodes/scope-file';
import { clusterSources, paramReference } from '../../../edit/sources';
import { parseAddress } from '../../../net/address';
import { addressParam, networkParam } from '../../../project/network-names';
import type { Project } from '../../../project/project';
import { type Segment, segmentsOf } from '../../../project/segments';
import { groupBy } from '../../../spec/group-by';
import { isOnlyWayOut } from '../../../spec/interface';
import { roleKey, wholeCluster } from '../../../spec/setting';
import { entriesOf, fromPlain, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { inPlace, interfaceKeys, interfacesOf, pillarOf } from '../../linux/network/host-interface';
import { destinationKeys, removeRoute } from '../../linux/network/routes';
import { wiringsOf } from '../../linux/network/wirings';

// The formula only knows routes that an interface spells out. From any segment there are as many others, so the
// interface has one route for each, and each rack says by parameters where they lead. They are ordinary routes,
// which go with the address when the interface is renamed or bonded.

const routeParam = (network: string, number: number, fact: string): string =>
  networkParam(network, `route${number}_${fact}`);

function destinationsFrom(segment: Segment, all: readonly Segment[]): Map<string, string | number> {
  return new Map(
    all
      .filter((other) => other !== segment)
      .flatMap(({ name, subnet }, index) =>
        Object.entries(destinationKeys(subnet)).map(([fact, value]) => [
          routeParam(name, index + 1, fact),
          value,
        ]),
      ),
  );
}

function stateDestinations(draft: Draft, network: string, segments: readonly Segment[]): void {
  const { project } = draft;
  const wanted = new Map(segments.map((segment) => [segment, destinationsFrom(segment, segments)]));
  const files = new Map(project.racks.map((rack) => [rack, scopeFile(draft, { kind: 'rack', rack })]));
  const inheriting = segments[0]?.racks.map((rack) => files.get(rack)) ?? [];
  const [kept] = wanted.values();
  for (const { file, parameters } of clusterSources(project))
    for (const [param] of entriesOf(dig(parameters, '_param')))
      if (
        param.startsWith(networkParam(network, 'route')) &&
        (!kept?.has(param) || inheriting.includes(file))
      )
        draft.edit(file, { remove: ['parameters', '_param', param] });
  for (const [{ racks, isDefault }, params] of wanted) {
    if (isDefault) continue;
    const edits = [...params].map(([param, value]) => ({ set: ['parameters', '_param', param], value }));
    for (const rack of racks) draft.edit(files.get(rack) ?? '', ...edits);
  }
  setNetworkParams(draft, network, Object.fromEntries(kept ?? []));
}

function fitRoutes(draft: Draft, { name: network, subnet }: Segment, count: number): void {
  const prefix = `${network}_segment`;
  for (const { scope } of wiringsOf(draft.project)) {
    const devices = interfacesOf(draft.project, scope);
    const params = dig(pillarOf(draft.project, scope), '_param');
    const address = parseAddress(textOf(dig(params, addressParam(network))));
    // A role that has no node yet has no address either, and keeps the reference.
    const device = devices.find(
      (each) =>
        (address !== undefined && each.address?.value === address) ||
        dig(each.settings, 'address') === paramReference(addressParam(network)),
    );
    if (!device) continue;
    const gateway = networkParam(network, 'gateway');
    const isNeeded = dig(params, gateway) && !isOnlyWayOut(devices, device, subnet.first);
    const names = Array.from({ length: isNeeded ? count : 0 }, (_, index) => `${prefix}${index + 1}`);
    const present = device.routes.map(({ name }) => name).filter((name) => name.startsWith(prefix));
    for (const name of present.filter((each) => !names.includes(each)))
      removeRoute(draft, scope, device.key, name);
    names.forEach((name, index) => {
      if (present.includes(name)) return;
      const route = {
        address: paramReference(routeParam(network, index + 1, 'address')),
        netmask: paramReference(routeParam(network, index + 1, 'netmask')),
        gateway: paramReference(gateway),
      };
      writeField(draft, scope, interfaceKeys(scope, device.key, 'route', name), fromPlain(route), inPlace);
    });
  }
}

const isRouted = (project: Project): boolean =>
  segmentsOf(project).some(({ name, isDefault }) => name === 'control' && !isDefault);

/** The formula cannot peer Calico with the routers, so from the second subnet on, pods need a tunnel. */
export function tunnelPods(draft: Draft): void {
  const keys = [roleKey('kubernetes', '_param:calico_ipip_mode')];
  const lacksTunnel = (project: Project): boolean =>
    isRouted(project) && readField(project, wholeCluster, keys).value === 'Never';
  // One who has turned it off has peered by hand.
  if (lacksTunnel(draft.before) || !lacksTunnel(draft.project)) return;
  writeField(draft, wholeCluster, keys, 'CrossSubnet');
  draft.note('Calico now uses IP-in-IP between subnets, whose routers do not know the pods’ addresses.');
}

export function routeToSegments(draft: Draft): void {
  tunnelPods(draft);
  for (const [network, segments] of groupBy(segmentsOf(draft.project), ({ name }) => name)) {
    const [own] = segments;
    // A route between subnets needs a router in each.
    if (segments.length > 1 && own.gateway === undefined)
      draft.note(
        `The ${network} network has no gateway, so its nodes get no routes to the racks. Set one on the Cluster screen.`,
      );
    stateDestinations(draft, network, segments);
    fitRoutes(draft, own, segments.length - 1);
  }
}
