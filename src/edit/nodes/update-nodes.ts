import { ownClassFile } from '../../project/class-names';
import { addressParam } from '../../project/network-names';
import { addressesOf, usuallySpelt } from '../../project/node-addresses';
import { identityPath } from '../../project/node-file';
import type { Project } from '../../project/project';
import type { ClusterNode } from '../../spec/cluster-node';
import { textOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { namesOrCount } from '../names';
import { Refusal } from '../outcome';
import { mapTexts, originOf, placeOf, requireCluster, requireNode } from '../sources';
import { addressAllocator, networksLeft, twinAddress } from './allocate';
import { type Attachment, attachmentFinder, replaceWord } from './attachments';
import { type NodeFields, refuseBadRequests } from './check-requests';
import { followControlSegments } from './follow-control-segments';
import { ensureGroup, ownClassName, rackControlsOf, setOwnClasses } from './node-classes';
import { addAddress, addressChain, hostnameChain, setAtEnd } from './node-params';
import { NodePrefixes, type PrefixedParam } from './node-prefixes';
import { splitRepeats } from './split-repeat';
import { fileBeside, moveFile, syncNodeFiles } from './sync-node-files';

export interface NodeUpdate extends NodeFields {
  /** Its name or hostname before the change. */
  readonly node: string;
}

/** The update less what the node has already; nothing where that is all of it. */
export function withoutUnchanged(project: Project, update: NodeUpdate): NodeUpdate | undefined {
  const node = requireNode(project, update.node);
  const current = addressesOf(project, node);
  const rack = update.rack === (node.rack ?? null) ? undefined : update.rack;
  // An address that is asked for in a rack that does not have it stays in, to be refused.
  const left = rack === undefined ? [] : networksLeft(project, node, rack ?? undefined);
  const addresses = Object.entries(usuallySpelt(update.addresses)).filter(
    ([network, address]) => current[network] !== address || left.includes(network),
  );
  const hostname = update.hostname === node.hostname ? undefined : update.hostname;
  const group = update.group === (node.group ?? null) ? undefined : update.group;
  if ([hostname, group, rack].every((each) => each === undefined) && addresses.length === 0) return undefined;
  return { node: node.hostname, hostname, group, rack, addresses: Object.fromEntries(addresses) };
}

/** Gives each node that changes racks the next free addresses there, where the update names none. */
export function withRackAddresses<T extends NodeUpdate>(
  project: Project,
  updates: readonly T[],
  reserved = updates.flatMap(({ addresses = {} }) => Object.values(addresses)),
): readonly T[] {
  if (updates.every(({ rack }) => rack === undefined)) return updates;
  const allocate = addressAllocator(project, reserved);
  return updates.map((update) => {
    if (update.rack === undefined) return update;
    const [node, rack] = [requireNode(project, update.node), update.rack ?? undefined];
    const addresses = { ...update.addresses };
    const before = { rack: node.rack, addresses: addressesOf(project, node) };
    for (const network of networksLeft(project, node, rack)) {
      const twin = twinAddress(project, network, { rack, addresses }, before);
      addresses[network] ??= allocate({ role: node.role, rack, network }, twin);
    }
    return { ...update, addresses };
  });
}

/** Some models spell a node's address or name out a second time, for etcd or in a host entry. */
function updateCopies(
  draft: Draft,
  project: Project,
  params: PrefixedParam[],
  attachments: Attachment[],
  changed: Map<string, string>,
): void {
  for (const { name, holder, value } of params) {
    const origin =
      typeof value === 'string' && changed.has(value)
        ? originOf(project, holder, ['_param', name])
        : undefined;
    const wanted = changed.get(textOf(origin?.raw) ?? '');
    if (origin && wanted && project.isEditable(origin.file))
      draft.edit(origin.file, { set: origin.sourcePath, value: wanted });
  }
  const rewrite = (text: string): string =>
    changed.get(text) ?? [...changed].reduce((result, [from, to]) => replaceWord(result, from, to), text);
  for (const { file, parent, key, value } of attachments) {
    draft.edit(file, { set: [...parent, key], value: mapTexts(value, rewrite) });
    const renamed = changed.get(key);
    if (renamed) draft.edit(file, { rename: [...parent, key], to: renamed });
  }
}

function rename(draft: Draft, project: Project, node: ClusterNode, hostname: string): void {
  const chain = hostnameChain(project, node);
  if (project.declarations.byHostname.has(node.hostname) || chain[0]?.file === node.file) {
    setAtEnd(draft, project, node, chain, hostname);
  } else draft.edit(node.file, { set: identityPath('name'), value: hostname });
}

function readdress(
  draft: Draft,
  project: Project,
  node: ClusterNode,
  network: string,
  address: string,
): void {
  const chain = addressChain(project, node, network);
  if (chain.length === 0) addAddress(draft, project, node, network, address);
  else setAtEnd(draft, project, node, chain, address);
  // The declaration may say this already, and then nothing else would bring a stale file into line.
  const path = ['parameters', '_param', addressParam(network)];
  const declared = project.declarations.byHostname.get(node.hostname)?.params.get(addressParam(network));
  if (declared === address && node.source === 'file') draft.edit(node.file, { set: path, value: address });
}

function refuseIfShadowed(draft: Draft, updates: readonly NodeUpdate[]): void {
  const { project } = draft;
  for (const update of updates) {
    const hostname = update.hostname ?? update.node;
    const node = project.findNode(hostname);
    const declared = project.declarations.byHostname.get(hostname);
    const addresses = Object.entries(update.addresses ?? {});
    const actual = (network: string): unknown =>
      declared?.params.get(addressParam(network)) ??
      (node && dig(project.resolve(node.name).parameters, '_param', addressParam(network)));
    const [network] = addresses.find(([name, address]) => actual(name) !== address) ?? [];
    if (node && network === undefined) continue;
    const before = requireNode(draft.before, update.node);
    const chain =
      network === undefined
        ? hostnameChain(draft.before, before)
        : addressChain(draft.before, before, network);
    throw new Refusal(
      `The ${network === undefined ? 'name' : `${network} address`} of ${update.node} is set in a shared layer that is merged after the cluster’s classes, so the editor cannot override it.`,
      placeOf(chain.at(-1)),
    );
  }
}

function labelOf(updates: readonly NodeUpdate[]): string {
  const [only] = updates;
  const names = namesOrCount(updates.map((update) => update.node));
  if (updates.length === 1 && only?.hostname) return `Rename ${names} to ${only.hostname}`;
  if (only?.rack !== undefined)
    return `Move ${names} ${only.rack === null ? 'out of the rack' : `to rack ${only.rack}`}`;
  const isReaddress = updates.some((update) => Object.keys(update.addresses ?? {}).length > 0);
  return isReaddress ? `Readdress ${names}` : `Change the group of ${names}`;
}

/** Renames, readdresses, regroups and moves nodes, each on the line that defines the value. */
export const updateNodes: Change<{ readonly updates: readonly NodeUpdate[] }> = (draft, args) => {
  const asked = args.updates.flatMap((update) => withoutUnchanged(draft.project, update) ?? []);
  const requests = asked.map((update) => {
    const existing = requireNode(draft.project, update.node);
    return { ...update, existing, role: existing.role };
  });
  refuseBadRequests(draft.project, requests);
  const updates = withRackAddresses(draft.project, asked);
  splitRepeats(
    draft,
    updates.map((update) => update.node),
  );

  const { project } = draft;
  const prefixes = new NodePrefixes(project, requests.length === 1 ? requests[0]?.existing : undefined);
  const attachmentsOf = attachmentFinder(project);
  for (const { node: name, hostname, addresses = {}, group, rack } of updates) {
    const node = requireNode(project, name);
    const current = addressesOf(project, node);
    const changed = new Map(hostname === undefined ? [] : [[name, hostname]]);
    for (const [network, address] of Object.entries(addresses)) {
      const old = current[network];
      if (old !== undefined && (network === 'control' || old !== current.control)) changed.set(old, address);
    }
    const own = prefixes.of(node);
    updateCopies(
      draft,
      project,
      own.flatMap((prefix) => prefixes.paramsOf(prefix)),
      attachmentsOf(name, own),
      changed,
    );
    for (const [network, address] of Object.entries(addresses))
      readdress(draft, project, node, network, address);

    const movesClass = hostname !== undefined && ownClassName(project, node) === name;
    if (group) ensureGroup(draft, group);
    if (group !== undefined || rack !== undefined || movesClass)
      setOwnClasses(draft, project, node, {
        racks: rack,
        rack_controls: rack === undefined ? undefined : rackControlsOf(project, node.role, rack),
        groups: group,
        nodes: movesClass ? hostname : undefined,
      });
    if (hostname === undefined) continue;
    rename(draft, project, node, hostname);
    const classFile = (each: string): string => ownClassFile(requireCluster(project), 'nodes', each);
    if (movesClass) moveFile(draft, classFile(name), classFile(hostname));
    if (!project.declarations.byHostname.has(name)) moveFile(draft, node.file, fileBeside(node, hostname));
  }
  refuseIfShadowed(draft, updates);
  syncNodeFiles(draft);
  for (const { node, hostname, group, rack } of updates)
    if (hostname === undefined && (group !== undefined || rack !== undefined))
      project.target.traits.followMove?.(draft, project, requireNode(project, node));
  if (requests.some(({ role }) => role === 'control')) {
    followControlSegments(draft);
    project.target.followControlNodes(draft, { kind: 'update' });
  }
  return labelOf(updates);
};
