import type { ResolvedNode } from '../../reclass/resolved-node';
import { entriesOf, fromPlain } from '../../yaml/plain';
import { dig, isMapping, type Path, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { spellingIn } from '../fields/layers';
import { type HostInterface, interfacesIn } from '../network/host-interface';
import { vhost } from '../network/vrouter-device';
import { placeIn, sourceOf } from '../nodes/sources';
import { Refusal } from '../outcome';
import type { Project } from '../project';

const addressingKeys = ['address', 'netmask', 'gateway', 'name_servers', 'route'];

export function nicUnderVhost(node: ResolvedNode): HostInterface | undefined {
  const name = dig(node.parameters, 'linux', 'network', 'interface', vhost, 'use_interfaces', 0);
  return interfacesIn(node.parameters).find((each) => each.name === name);
}

/** What one class says of an interface. */
interface Entry {
  readonly file: string;
  /** Where the class keeps its interfaces, with `~` as written. */
  readonly parent: Path;
  readonly key: string;
  readonly raw: Value;
}

/** The classes that say something of an interface, from the last that replaces it. */
function entriesFor(project: Project, node: ResolvedNode, interfaceKey: string): Entry[] {
  let entries: Entry[] = [];
  for (const file of node.mergeOrder) {
    const network = dig(sourceOf(project, file).parameters, 'linux', 'network');
    for (const parentKey of ['interface', '~interface']) {
      const interfaces = dig(network, parentKey);
      if (interfaces !== undefined && parentKey.startsWith('~')) entries = [];
      for (const key of [interfaceKey, `~${interfaceKey}`]) {
        const raw = dig(interfaces, key);
        if (raw === undefined) continue;
        const parent = ['parameters', 'linux', 'network', parentKey];
        if (key.startsWith('~')) entries = [];
        if (!project.isEditable(file) || !isMapping(raw)) {
          const why = isMapping(raw) ? 'is set in a shared layer' : 'is given by reference';
          const message = `${interfaceKey} ${why}, so its address cannot move to or from ${vhost}. Spell it out in the role's class first.`;
          throw new Refusal(message, placeIn(project, file, [...parent, key]));
        }
        entries.push({ file, parent, key, raw });
      }
    }
  }
  return entries;
}

function addressingIn(raw: Value): [string, Value][] {
  return entriesOf(raw).filter(([key]) => addressingKeys.includes(key.replace(/^~/, '')));
}

/** Samples share classes, so each class is edited for the first sample that reaches it. */
function firstVisits(): (entry: Entry) => boolean {
  const seen = new Set<string>();
  return ({ file, key }) => seen.size < seen.add(`${file} ${key}`).size;
}

type NicChoice = (node: ResolvedNode) => HostInterface | undefined;

/** vhost0 as the class that defines its NIC has it. */
function deviceOn({ raw }: Entry, nic: HostInterface): Value {
  return fromPlain({
    enabled: true,
    type: 'eth',
    proto: 'static',
    ...Object.fromEntries(addressingIn(raw)),
    mtu: dig(raw, 'mtu'),
    use_interfaces: [dig(raw, 'name') ?? nic.key],
    pre_up_cmds: ['/usr/lib/contrail/if-vhost0'],
  });
}

/** What a later class changes of the NIC, as changes of vhost0. */
function overridesIn({ raw }: Entry): Map<string, Value> {
  const overrides = new Map(addressingIn(raw));
  const name = dig(raw, 'name');
  if (name !== undefined) overrides.set('~use_interfaces', [name]);
  return overrides;
}

/** Puts vhost0 on the chosen NIC of each sample, and moves that NIC's address and routes to it. */
export function attachVhost(draft: Draft, samples: readonly ResolvedNode[], choose: NicChoice): void {
  const { project } = draft;
  const isFirstVisit = firstVisits();
  const plans = samples.flatMap((node) => {
    const nic = choose(node);
    return nic ? { node, nic, entries: entriesFor(project, node, nic.key) } : [];
  });
  const definers = new Set(plans.map(({ entries }) => entries[0]?.file));
  for (const { node, nic, entries } of plans) {
    for (const entry of entries.filter(isFirstVisit)) {
      const { file, parent, key, raw } = entry;
      const isBase = entry === entries[0];
      if (isBase || dig(raw, 'proto') !== undefined)
        draft.edit(file, { set: [...parent, key, 'proto'], value: 'manual' });
      draft.edit(file, ...addressingIn(raw).map(([each]) => ({ remove: [...parent, key, each] })));
      if (isBase) {
        // An earlier class may put vhost0 on another NIC, and reclass would add the two up.
        const earlier = node.mergeOrder.slice(0, node.mergeOrder.indexOf(file));
        const isMerged = parent.at(-1) === 'interface' && earlier.some((each) => definers.has(each));
        const replaces = isMerged || key.startsWith('~');
        draft.edit(file, { set: [...parent, replaces ? `~${vhost}` : vhost], value: deviceOn(entry, nic) });
      } else if (overridesIn(entry).size > 0) {
        draft.edit(file, { set: [...parent, vhost], value: overridesIn(entry) });
      }
    }
  }
}

/** Removes vhost0, and gives its address and routes back to the NIC below it. */
export function detachVhost(draft: Draft, samples: readonly ResolvedNode[]): void {
  const { project } = draft;
  const isFirstVisit = firstVisits();
  for (const node of samples) {
    const nic = nicUnderVhost(node);
    const entries = entriesFor(project, node, vhost);
    for (const entry of entries.filter(isFirstVisit)) {
      const { file, parent, key, raw } = entry;
      if (!nic) {
        const message = `${vhost} names no NIC of ${node.name} in use_interfaces, so its address has nowhere to go.`;
        throw new Refusal(message, placeIn(project, file, [...parent, key]));
      }
      const nicKey = entriesFor(project, node, nic.key).find((each) => each.file === file)?.key ?? nic.key;
      const moved = addressingIn(raw);
      if (entry === entries[0]) moved.unshift(['proto', dig(raw, 'proto') ?? 'static']);
      draft.edit(file, ...moved.map(([each, value]) => ({ set: [...parent, nicKey, each], value })));
      draft.edit(file, { remove: [...parent, key], withComment: true });
    }
  }
}

/** Leaves the address on vhost0, and puts another NIC below it. */
export function rebaseVhost(draft: Draft, samples: readonly ResolvedNode[], name: string): void {
  const { project } = draft;
  for (const node of samples) {
    for (const { file, parent, key, raw } of entriesFor(project, node, vhost)) {
      const spelling = spellingIn(raw, 'use_interfaces');
      if (spelling) draft.edit(file, { set: [...parent, key, spelling], value: [name] });
    }
  }
}
