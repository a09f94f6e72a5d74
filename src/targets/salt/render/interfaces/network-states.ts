import { PillarKey } from '../../../../spec/pillar-key';
import type { PreviewError } from '../../../../spec/preview';
import { typeName } from '../../../../yaml/python';
import { dig, isMapping, type Value } from '../../../../yaml/value';
import { stateValue } from '../state-value';
import { linkNamed, type LinkState, readLinkState } from './link-state';

export interface RouteState {
  readonly key: PillarKey;
  readonly name: string;
  readonly address: PillarKey;
  readonly netmask: PillarKey;
  readonly gateway?: PillarKey;
}

export interface RoutesState {
  /** The interface's name. */
  readonly name: string;
  readonly key: PillarKey;
  readonly routes: readonly RouteState[];
}

/** The `linux.network` states, as far as they write the files that are previewed. */
export interface NetworkStates {
  readonly links: readonly LinkState[];
  readonly routes: readonly RoutesState[];
  /** The names of the Open vSwitch, DPDK and PPPoE interfaces, which have files of their own. */
  readonly unmodelled: readonly string[];
  /** With any of these the states do not compile, and Salt writes none of their files. */
  readonly errors: readonly PreviewError[];
}

/** Undefined where the formula leaves the network alone. */
export function networkStates(pillar: Value): NetworkStates | undefined {
  const value = dig(pillar, 'linux');
  if (!isMapping(dig(value, 'network'))) return undefined;
  const linux = new PillarKey(value, ['linux'], []);
  const network = linux.at('network');
  if (!network.at('enabled').isTrue() && linux.errors.length === 0) return undefined;

  const links: LinkState[] = [];
  const routes: RoutesState[] = [];
  const unmodelled: string[] = [];
  const declared = network.section('interface');
  const isEmpty = !declared.isTrue() && ['text', 'list'].includes(typeName(declared.required()));
  for (const [entryName, link] of isEmpty ? [] : declared.entries()) {
    const name = link.optional('name', entryName).text();
    if (!isMapping(link.value)) continue;
    const type = link.at('type').text();
    const isSearchable = ['text', 'list', 'mapping'].includes(typeName(link.at('type').required()));
    if (!isSearchable) link.at('type').expected('text');
    const isManaged = link.optional('managed', true).isTrue();
    if (type.includes('dpdk') || (isManaged && /^(ovs_(bridge|bond|port)|pppoe)$/.test(type)))
      unmodelled.push(name);
    else if (isManaged) links.push(readLinkState(name, link));
    if (link.at('route').isSet) routes.push({ name, key: link, routes: readRoutes(link.at('route')) });
  }
  refuseSharedNames(links);
  refuseSharedNames(routes);
  refuseLoops(links);
  if (!network.at('resolv').isSet) checkSystemGateway(linux, links);
  return { links, routes, unmodelled, errors: linux.errors };
}

function readRoutes(routes: PillarKey): RouteState[] {
  return routes.entries().map(([name, key]) => ({
    key,
    name,
    address: stateValue(key.at('address')),
    netmask: stateValue(key.at('netmask')),
    gateway: key.at('gateway').isSet ? stateValue(key.at('gateway')) : undefined,
  }));
}

function refuseSharedNames(states: readonly { name: string; key: PillarKey }[]): void {
  const owners = new Map<string, PillarKey>();
  for (const { name, key } of states) {
    const owner = owners.get(name);
    const problem = `has the name ${name}, as ${owner?.name} does, so their state IDs conflict`;
    if (owner) key.fail(problem);
    else owners.set(name, key);
  }
}

function refuseLoops(links: readonly LinkState[]): void {
  const done = new Set<LinkState>();
  const visit = (link: LinkState, waiting: readonly LinkState[]): void => {
    for (const key of done.has(link) ? [] : link.requires) {
      const found = linkNamed(links, key);
      if (found && waiting.includes(found)) {
        key.fail(`is ${found.name}, which makes ${link.name} a recursive requisite of itself`);
      } else if (found) visit(found, [...waiting, found]);
    }
    done.add(link);
  };
  for (const link of links) visit(link, [link]);
}

/** Without `resolv`, each gateway brings a state for the host's settings, always under one ID. */
function checkSystemGateway(linux: PillarKey, links: readonly LinkState[]): void {
  const [first, ...others] = links.map(({ key }) => key.at('gateway')).filter((gateway) => gateway.isSet);
  if (!first) return;
  linux.at('network', 'fqdn').required();
  linux.at('system', 'domain').required();
  for (const other of others) {
    other.fail('is a second gateway, and without linux:network:resolv their state IDs conflict');
  }
}
