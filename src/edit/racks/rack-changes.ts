import { formatCidr, overlaps, type Subnet } from '../../net/subnet';
import { ownClassFile } from '../../project/class-names';
import { networksOf } from '../../project/networks';
import type { Project } from '../../project/project';
import { rackParam } from '../../project/racks';
import { segmentName } from '../../project/segments';
import type { Change, Draft } from '../draft';
import { rackNameProblem } from '../names';
import { listSegments } from '../networks/list-segments';
import { requireGateway } from '../networks/require-gateway';
import { requireNetwork } from '../networks/require-range';
import { replaceOwnClass } from '../nodes/node-classes';
import { findScopeFile, scopeFile } from '../nodes/scope-file';
import { moveFile, syncNodeFiles } from '../nodes/sync-node-files';
import { updateNodes } from '../nodes/update-nodes';
import { Refusal, refuseIf } from '../outcome';
import { requireCluster } from '../sources';
import { type RackSegment, requireSegment, stateOwnSubnet, writeSegment } from './segment-changes';

export interface NewRack {
  readonly name: string;
  /** By network. On any other network the rack is in the cluster's own subnet. */
  readonly segments?: Readonly<Record<string, { readonly subnet: string; readonly gateway?: string }>>;
}

const namePath = ['parameters', '_param', rackParam];
const rackClassKinds = ['racks', 'rack_controls'] as const;

function fileForNew(project: Project, name: string): string {
  refuseIf(project.racks.includes(name) ? `There is a rack named ${name} already.` : rackNameProblem(name));
  return ownClassFile(requireCluster(project), 'racks', name);
}

type Segments = [network: string, segment: RackSegment][];

/** Judges new racks, each against the model and those before it, and gives their segments in full. */
export function rackChecker(project: Project): (rack: NewRack) => Segments {
  const placed: { rack: string; network: string; subnet: Subnet }[] = [];
  return ({ name: rack, segments = {} }) =>
    Object.entries(segments).map(([network, asked]) => {
      const { subnet, gateway, vlan } = requireSegment(project, network, asked.subnet);
      const rival = placed.find(
        (each) =>
          overlaps(each.subnet, subnet) &&
          !(each.network === network && each.subnet.prefix === subnet.prefix),
      );
      if (rival) {
        const other = `${segmentName(rival.network, rival.rack)}, ${formatCidr(rival.subnet)}`;
        throw new Refusal(`${asked.subnet}: This overlaps the ${other}.`);
      }
      placed.push({ rack, network, subnet });
      return [
        network,
        {
          subnet,
          vlan,
          gateway: asked.gateway
            ? requireGateway(project, { name: network, subnet }, asked.gateway)
            : gateway,
        },
      ];
    });
}

/** Adds empty racks. The model is worked out again only once, however many they are. */
export function addRacks(draft: Draft, racks: readonly NewRack[]): void {
  if (racks.length === 0) return;
  const { project } = draft;
  const check = rackChecker(project);
  for (const network of networksOf(project))
    if (racks.some(({ segments }) => segments?.[network.name])) stateOwnSubnet(draft, network);
  const files = racks.map((rack) => {
    const file = fileForNew(project, rack.name);
    draft.write(file, '# Settings for the nodes of one rack.\n');
    draft.edit(file, { set: namePath, value: rack.name });
    for (const [network, segment] of check(rack))
      writeSegment(draft, file, requireNetwork(project, undefined, network), segment);
    return file;
  });
  project.target.labelZones(draft, files);
  listSegments(draft);
}

/** Adds a rack, and moves these nodes into it. */
export const addRack: Change<NewRack & { readonly nodes?: readonly string[] }> = (
  draft,
  { nodes = [], ...rack },
) => {
  addRacks(draft, [rack]);
  updateNodes(draft, { updates: nodes.map((node) => ({ node, rack: rack.name })) });
  return `Add the rack ${rack.name}`;
};

export const renameRack: Change<{ readonly name: string; readonly to: string }> = (draft, { name, to }) => {
  const [from, file] = [scopeFile(draft, { kind: 'rack', rack: name }), fileForNew(draft.project, to)];
  const controls = findScopeFile(draft.project, { kind: 'rack', rack: name, role: 'control' });
  const cluster = requireCluster(draft.project);
  for (const kind of rackClassKinds) replaceOwnClass(draft, kind, name, to);
  moveFile(draft, from, file);
  if (controls) moveFile(draft, controls, ownClassFile(cluster, 'rack_controls', to));
  draft.edit(file, { set: namePath, value: to });
  syncNodeFiles(draft);
  return `Rename the rack ${name} to ${to}`;
};

/** Removes a rack and its settings. Its nodes stay, and move to the cluster's own subnets. */
export const removeRack: Change<{ readonly name: string }> = (draft, { name }) => {
  const scope = { kind: 'rack', rack: name } as const;
  const file = scopeFile(draft, scope);
  const members = draft.project.nodesIn(scope).filter(({ source }) => source !== 'example');
  updateNodes(draft, { updates: members.map((node) => ({ node: node.name, rack: null })) });
  const controls = findScopeFile(draft.project, { ...scope, role: 'control' });
  for (const kind of rackClassKinds) replaceOwnClass(draft, kind, name, undefined);
  draft.delete(file);
  if (controls) draft.delete(controls);
  syncNodeFiles(draft);
  listSegments(draft);
  return `Remove the rack ${name}`;
};
