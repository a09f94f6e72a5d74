import { engines } from '../../engines/all-engines';
import { formatCidr, netmaskOf } from '../../net/subnet';
import { paramReference } from '../../edit/sources';
import { addressParam, networkParam } from '../../project/network-names';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import { rackParam } from '../../project/racks';
import { keyAt } from '../../spec/describe-key';
import type { Interface } from '../../spec/interface';
import { entriesOf } from '../../yaml/plain';
import { isMapping, type Path, type Value } from '../../yaml/value';
import { kubeadmPillarKeys } from '../kubeadm/keys/pillar-keys';
import type { Carrier } from './carrier';

const interfaces = ['linux', 'network', 'interface'];
const deviceTypes = ['eth', 'slave', 'bond', 'vlan', 'bridge'];

/** The parameters of the node's networks. Returns the references that may stand for an interface's values. */
function carryNetworks(carrier: Carrier): Map<string, Map<string, string>> {
  const { project, node } = carrier;
  const addresses = addressesOf(project, node);
  const byAddress = new Map<string, Map<string, string>>();
  for (const { name, subnet, gateway } of networksOf(project, node.rack)) {
    const address = addresses[name];
    const facts = { subnet: formatCidr(subnet), netmask: netmaskOf(subnet), gateway };
    const params = Object.entries(facts).map(([fact, value]) => [networkParam(name, fact), value] as const);
    const references = new Map<string, string>();
    for (const [param, value] of [...params, [addressParam(name), address] as const]) {
      if (!value) continue;
      carrier.set(['_param', param], value, ['_param', param]);
      references.set(String(value), paramReference(param));
    }
    if (address && !byAddress.has(address)) byAddress.set(address, references);
  }
  carrier.copy(['_param', rackParam]);
  return byAddress;
}

/** The NIC that takes over the addressing of an engine's own device. */
function nicBelow({ name, lower }: Interface): string | undefined {
  return engines.some(({ device }) => device === name) ? lower[0]?.value : undefined;
}

function carryInterface(carrier: Carrier, device: Interface, references?: ReadonlyMap<string, string>): void {
  if (!deviceTypes.includes(device.type ?? 'eth'))
    return carrier.leave(device.path, `netplan is given no interface of the type ${device.type}.`);
  const heir = nicBelow(device);
  const entry = [...interfaces, heir ?? device.name];
  function carry(value: Value, steps: Path): void {
    const [from, to] = [
      [...device.path, ...steps],
      [...entry, ...steps],
    ];
    const reference = typeof value === 'string' && references?.get(value);
    if (value === null) carrier.leave(from, 'It is empty.');
    else if (!keyAt(kubeadmPillarKeys, to)) carrier.leave(from, 'netplan is given no such setting.');
    else if (isMapping(value)) for (const [key, item] of entriesOf(value)) carry(item, [...steps, key]);
    else if (reference && (steps.length === 1 || steps.at(-1) === 'gateway'))
      carrier.write(to, reference, from);
    else carrier.set(to, value, from);
  }
  const isOwnToEngine = (key: string): boolean => key === 'use_interfaces' || key === 'type';
  for (const [key, value] of entriesOf(device.settings)) {
    if (key === 'name' || (heir && isOwnToEngine(key))) carrier.use([...device.path, key]);
    else carry(value, [key]);
  }
  // The formula's defaults are not netplan's.
  carrier.set([...entry, 'enabled'], device.isEnabled);
  carrier.set([...entry, 'proto'], device.proto);
}

/** `ownEntries` are the entries of /etc/hosts by which each node names itself. */
export function carryHost(carrier: Carrier, ownEntries: ReadonlySet<string>): void {
  const references = carryNetworks(carrier);
  const enginesLast = carrier.spec.interfaces.toSorted(
    (a, b) => Number(!!nicBelow(a)) - Number(!!nicBelow(b)),
  );
  for (const device of enginesLast)
    carryInterface(carrier, device, references.get(carrier.texts([...device.path, 'address'])[0] ?? ''));

  carrier.copy('linux:network:resolv:dns');
  const search = `linux:network:resolv:${carrier.read('linux:network:resolv:search') ? 'search' : 'domain'}`;
  if (carrier.read(search)) carrier.set('linux:network:resolv:search', carrier.texts(search), search);

  for (const [name] of entriesOf(carrier.read('linux:network:host'))) {
    const entry = ['linux', 'network', 'host', name];
    if (ownEntries.has(name)) carrier.use(entry);
    else for (const key of ['address', 'names']) carrier.copy([...entry, key]);
  }

  // The shared layers' own were chosen for the kernels and servers of their day.
  for (const [name] of entriesOf(carrier.read('linux:system:kernel:sysctl'))) {
    const from = ['linux', 'system', 'kernel', 'sysctl', name];
    if (carrier.isOwn(from)) carrier.copy(from, ['kubeadm', 'machine', 'sysctl', name]);
  }
  const lists = { 'linux:system:kernel:modules': 'modules', 'ntp:client:strata': 'timeServers' };
  for (const [from, to] of Object.entries(lists)) {
    const own = carrier.texts(from).filter((_, index) => carrier.isOwn([...from.split(':'), index]));
    if (own.length > 0) carrier.set(['kubeadm', 'machine', to], own, from);
  }
}

export function entriesOfOwnName(carriers: readonly Carrier[]): Set<string> {
  const naming = carriers.flatMap((carrier) =>
    entriesOf(carrier.read('linux:network:host')).map(([name]) => {
      const names = carrier.texts(['linux', 'network', 'host', name, 'names']);
      return { name, isOwn: names.includes(carrier.node.hostname) };
    }),
  );
  const ofOthers = new Set(naming.flatMap(({ name, isOwn }) => (isOwn ? [] : name)));
  return new Set(naming.map(({ name }) => name).filter((name) => !ofOthers.has(name)));
}
