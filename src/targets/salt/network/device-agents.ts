import type { Draft } from '../../../edit/draft';
import { referenceTo } from '../../../edit/fields/layers';
import { readField } from '../../../edit/fields/read-field';
import { engines } from '../../../engines/all-engines';
import { saltParts } from '../../../engines/salt-parts';
import { formatAddress, parseAddress } from '../../../net/address';
import { subnetOf } from '../../../net/subnet';
import { networksOf } from '../../../project/networks';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import type { DeviceOwner } from '../../../spec/key';
import { textOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig, type Value } from '../../../yaml/value';
import { type Wish, writeWishes } from '../../linux/network/follow-devices';
import { interfaceKeys, interfacesOf, nicUnder, pillarOf } from '../../linux/network/host-interface';
import { type Wiring, wiringsOf } from '../../linux/network/wirings';
import { prefixOfNetmask } from '../../linux/read-interfaces';

/** The programs that own a device, by its name. */
const agents = new Map(
  engines.flatMap(({ device, family }) => {
    const agent = saltParts.get(family)?.deviceAgent;
    return device && agent ? [[device, agent] as const] : [];
  }),
);

export function deviceOwner(device: string): DeviceOwner | undefined {
  const agent = agents.get(device);
  return (
    agent && {
      name: agent.name,
      path: agent.path,
      advice: 'Choose its NIC, or another engine, under Network engine.',
    }
  );
}

/** What an agent must be told of its device, in parameters of its own. */
function deviceFacts(project: Project, scope: Scope, name: string): Record<string, Value | undefined> {
  const all = interfacesOf(project, scope);
  const device = all.find((each) => each.name === name);
  if (!device) return {};
  const [address, netmask] = ['address', 'netmask'].map((key) => textOf(dig(device.settings, key)));
  const subnet = subnetOf(parseAddress(address), netmask);
  const params = dig(pillarOf(project, scope), '_param');
  const network = networksOf(project).find((each) => each.subnet.first === subnet?.first);
  const usual = `${network?.name}_network_gateway`;
  const isReachable =
    subnetOf(parseAddress(textOf(dig(params, `${agents.get(name)?.parameterPrefix ?? ''}gateway`))), netmask)
      ?.first === subnet?.first;
  const gateway = dig(params, usual)
    ? referenceTo(`_param:${usual}`)
    : subnet && formatAddress(subnet.first + 1n);
  return {
    iface: nicUnder(all, name)?.name,
    address: readField(project, scope, interfaceKeys(scope, device.key, 'address'), { follow: false }).raw,
    iface_mask: prefixOfNetmask(netmask),
    gateway: isReachable ? undefined : gateway,
  };
}

function agentWishes(before: Project, after: Project, wiring: Wiring, device: string): Wish[] {
  const old = deviceFacts(before, wiring.scope, device);
  const options = { follow: false };
  return Object.entries(deviceFacts(after, wiring.scope, device)).flatMap(([name, fact]) => {
    const path = ['_param', `${agents.get(device)?.parameterPrefix ?? ''}${name}`];
    const { raw } = readField(after, wiring.scope, [{ role: 'all', path }], options);
    if (raw === undefined) return [];
    return { ...wiring, path, options, value: fact === undefined || sameValue(fact, old[name]) ? raw : fact };
  });
}

/** Tells each agent of what has changed about its device. */
export function followDeviceAgents(draft: Draft, before: Project): void {
  const { project } = draft;
  writeWishes(
    draft,
    wiringsOf(before, project).flatMap((each) =>
      [...agents.keys()].flatMap((device) => agentWishes(before, project, each, device)),
    ),
  );
}
