import { addressPattern, parseAddress } from '../../net/address';
import { blockAround } from '../../net/special-ranges';
import { contains, formatCidr, overlaps, parseCidr, type Subnet, subnetAround } from '../../net/subnet';
import { clusterFolder, isInSharedLayer } from '../../project/class-names';
import { addressesOf } from '../../project/node-addresses';
import { identityPath } from '../../project/node-file';
import type { Project } from '../../project/project';
import { segmentsOf } from '../../project/segments';
import { parseYaml } from '../../yaml/parse';
import { dig } from '../../yaml/value';
import type { Change, Draft } from '../draft';
import { domainProblem, namesOrCount } from '../names';
import { moveNetwork } from '../networks/move-network';
import { realNodes, takenAddresses } from '../nodes/allocate';
import { Refusal, refuseIf } from '../outcome';
import { requireCluster } from '../sources';
import { domainOf, freeNodeFile, respellDomain } from './change-domain';
import {
  changeShownCluster,
  copyFolder,
  followDeclarations,
  overridesFile,
  renameClasses,
  setParamInCopy,
} from './copy-cluster';

interface CloneNetwork {
  readonly name: string;
  /** For a segment other than the cluster's own, a rack in it. */
  readonly rack?: string;
  readonly subnet: string;
  /** Of the same size, where there is one near it. */
  readonly free?: string;
}

const mostTries = 1024;

const addressOrRange = new RegExp(`(?:${addressPattern.source})(/\\d+)?`, addressPattern.flags);

/** The addresses and ranges that any cluster of the model spells out. */
function mentionedRanges({ model }: Project): Subnet[] {
  const texts = [...model.files].flatMap(([file, text]) =>
    isInSharedLayer(file) ? [] : (text.match(addressOrRange) ?? []),
  );
  return [...new Set(texts)].flatMap(
    (text) => parseCidr(text) ?? parseCidr(`${text}/${text.includes(':') ? 128 : 32}`) ?? [],
  );
}

/** The cluster's segments, each with the nearest subnet that nothing in the model uses. */
function cloneSegments(project: Project): CloneNetwork[] {
  const networks = segmentsOf(project);
  const own = networks.map(({ subnet }) => subnet);
  // A range around one of the networks, such as a route to 10.0.0.0/8, is no network of its own.
  const taken = [
    ...own,
    ...mentionedRanges(project).filter((range) => !own.some((each) => overlaps(each, range))),
  ];
  return networks.map(({ name, subnet, isDefault, racks }) => {
    const block = blockAround(subnet.first);
    const free = [1, -1]
      .flatMap((step) =>
        Array.from(
          { length: mostTries },
          (_, index) => subnet.first + BigInt(step * (index + 1)) * (subnet.last - subnet.first + 1n),
        ),
      )
      .map((first) => subnetAround(first, subnet.prefix))
      .find((each) => overlaps(each, block) && !taken.some((range) => overlaps(range, each)));
    if (free) taken.push(free);
    return {
      name,
      rack: isDefault ? undefined : racks[0],
      subnet: formatCidr(subnet),
      free: free && formatCidr(free),
    };
  });
}

/** Those that a clone is asked about. Its racks take free subnets. */
export function cloneNetworks(project: Project): CloneNetwork[] {
  return cloneSegments(project).filter(({ rack }) => rack === undefined);
}

export interface CloneArgs {
  readonly name: string;
  readonly domain: string;
  /** By network. One that is left out moves to a free subnet. */
  readonly subnets?: Readonly<Record<string, string>>;
}

/** The cluster's folder and node files under the new name and domain, and otherwise as they are. */
function copyCluster(draft: Draft, old: string, { name, domain }: CloneArgs): void {
  const { project } = draft;
  // What the original's Salt master has recorded there would hold the clone to the same addresses.
  const overrides = draft.text(overridesFile) ?? '';
  const ownsOverrides =
    project.master?.mergeOrder.includes(overridesFile) && dig(parseYaml(overrides).value, 'parameters');
  const rewrite = (text: string): string =>
    renameClasses(ownsOverrides ? renameClasses(text, 'overrides', `${old}.dynamic`) : text, old, name);
  const copies = copyFolder(draft, name, rewrite, 'copy');
  if (ownsOverrides) {
    const file = `${clusterFolder(name)}dynamic.yml`;
    if (draft.text(file) !== undefined)
      throw new Refusal(`${file} is needed for the clone’s copy of ${overridesFile}.`);
    copies.set(overridesFile, file);
    draft.write(file, overrides);
    draft.note(
      `${name} includes its own copy of ${overridesFile}, to which its Salt master does not write.`,
      { file, line: 1 },
    );
  }

  const nodes = project.nodes.filter(({ source }) => source === 'file');
  for (const { hostname, file: from } of nodes) {
    const file = freeNodeFile(project, from, { hostname, domain });
    copies.set(from, file);
    // A node file may be a link, whose text is not under its own path.
    draft.write(file, rewrite(project.inventory.files.get(from) ?? ''));
    draft.edit(file, { set: identityPath('domain'), value: domain });
  }
  setParamInCopy(draft, copies, 'cluster_name', name);
  setParamInCopy(draft, copies, 'cluster_domain', domain);
  draft.showCluster(name);
  followDeclarations(draft, copies);
}

function noteSharedAddresses(draft: Draft, old: string): void {
  const { before, project } = draft;
  const advice = 'if the two are to run side by side';
  const networks = segmentsOf(project).filter(({ subnet }) =>
    segmentsOf(before).some((each) => overlaps(each.subnet, subnet)),
  );
  for (const { name, subnet } of networks)
    draft.note(`The ${name} network, ${formatCidr(subnet)}, has addresses of ${old}. Move it ${advice}.`);
  const taken = takenAddresses(before);
  const isShared = (text: string): boolean => {
    const address = parseAddress(text) ?? -1n;
    return taken.has(address) && !networks.some(({ subnet }) => contains(subnet, address));
  };
  const hosts = realNodes(project).flatMap((node) => {
    const address = Object.values(addressesOf(project, node)).find(isShared);
    return address ? `${node.hostname} (${address})` : [];
  });
  if (hosts.length > 0)
    draft.note(
      `Outside the cluster’s networks, ${namesOrCount(hosts)} kept the address from ${old}. Change that ${advice}.`,
    );
}

/** Copies the cluster under another name and domain, onto other subnets, with fresh secrets. */
export const cloneCluster: Change<CloneArgs> = (draft, args) => {
  const { project } = draft;
  const old = requireCluster(project);
  const oldDomain = domainOf(project);
  refuseIf(
    args.domain === oldDomain
      ? 'Type another domain: nodes are told apart by their full names.'
      : domainProblem(args.domain),
  );
  copyCluster(draft, old, args);

  changeShownCluster(draft, (clone) => {
    if (oldDomain !== undefined) respellDomain(clone, oldDomain, args.domain);
    project.target.followControlNodes(clone, { kind: 'clone' });
    const segments = cloneSegments(project);
    for (const { name, rack, subnet: from, free = from } of segments) {
      // A network that is kept where it is keeps its racks' subnets too.
      const isKept = segments.some((own) => !own.rack && own.subnet === args.subnets?.[name]);
      const subnet = rack === undefined ? (args.subnets?.[name] ?? free) : isKept ? from : free;
      if (subnet !== from) moveNetwork(clone, { name, rack, subnet });
    }
    project.target.renewSecrets?.(clone);
  });

  noteSharedAddresses(draft, old);
  return `Clone ${old} as ${args.name}`;
};
