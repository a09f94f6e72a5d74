import { addressParam } from '../../project/network-names';
import { identityPath } from '../../project/node-file';
import type { Project } from '../../project/project';
import { declarationsPath } from '../../project/storage/declarations';
import { type Origin, originChain } from '../../reclass/origin';
import type { ClusterNode } from '../../spec/cluster-node';
import { dig, type Path } from '../../yaml/value';
import type { Draft } from '../draft';
import { Refusal } from '../outcome';
import { masterFile, paramReference, requireFile, setAt } from '../sources';

/** From the place that gives a node a value, through references, to the place that spells it out. */
function chainOf(project: Project, node: ClusterNode, inEntry: Path, inPillar: Path): Origin[] {
  const { master, inventory } = project;
  const keys = project.declarations.byHostname.get(node.hostname)?.keys;
  if (!keys || !master) {
    const resolved = project.resolve(node.name);
    return dig(resolved.parameters, ...inPillar) === undefined
      ? []
      : originChain(inventory, resolved, inPillar);
  }
  const path = keys
    .map((key) => [...declarationsPath, key, ...inEntry])
    .findLast((each) => dig(master.parameters, ...each) !== undefined);
  return path ? originChain(inventory, master, path) : [];
}

export function hostnameChain(project: Project, node: ClusterNode): Origin[] {
  return chainOf(project, node, ['name'], identityPath('name').slice(1));
}

/** Where an address merely follows the control address, its chain stops before the two meet. */
export function addressChain(project: Project, node: ClusterNode, network: string): Origin[] {
  const param = addressParam(network);
  const chain = chainOf(project, node, ['params', param], ['_param', param]);
  if (network === 'control') return chain;
  const control = new Set(
    addressChain(project, node, 'control').map(({ pillarPath }) => pillarPath.join(':')),
  );
  const own = chain.filter(({ pillarPath }) => !control.has(pillarPath.join(':')));
  // `deploy_address: ${_param:single_address}` in a class is there for every node.
  const isForAll = node.role !== 'master' && own[0]?.pillarPath[0] === '_param' && own[0].file !== node.file;
  return isForAll ? [] : own;
}

/** Where an override of something that a shared layer says about a node goes. */
function fallbackFile(project: Project, node: ClusterNode, origin: Origin): string {
  if (origin.pillarPath[0] !== '_param') return masterFile(project);
  const home = addressChain(project, node, 'control').findLast(({ file }) => project.isEditable(file));
  return requireFile(home?.file ?? project.clusterFile, 'class for the nodes’ addresses');
}

export function setAtEnd(
  draft: Draft,
  project: Project,
  node: ClusterNode,
  chain: readonly Origin[],
  value: string,
): void {
  const origin = chain.at(-1);
  if (origin) setAt(draft, project, origin, value, () => fallbackFile(project, node, origin));
}

/** Gives a node an address on a further network, written the way that its control address is. */
export function addAddress(
  draft: Draft,
  project: Project,
  node: ClusterNode,
  network: string,
  address: string,
): void {
  const [holder, definition] = addressChain(project, node, 'control');
  if (!holder)
    throw new Refusal(`${node.hostname} has no single_address to put its ${network} address beside.`, {
      file: node.file,
      line: 1,
    });
  const beside = (origin: Origin, key: string, value: string): void => {
    const sibling = (path: Path): Path => [...path.slice(0, -1), key];
    const after = String(origin.sourcePath.at(-1));
    if (project.isEditable(origin.file))
      draft.edit(origin.file, { set: sibling(origin.sourcePath), value, after });
    else
      draft.edit(fallbackFile(project, node, origin), {
        set: ['parameters', ...sibling(origin.pillarPath)],
        value,
      });
  };
  const controlParam = definition?.pillarPath.length === 2 ? String(definition.pillarPath[1]) : '';
  const param = controlParam.replace(/(_single|_control)?_address$/, `_${network}_address`);
  if (definition && param !== controlParam) beside(definition, param, address);
  beside(holder, addressParam(network), param === controlParam ? address : paramReference(param));
}
