import type { Change } from '../../../edit/draft';
import { realNodes } from '../../../edit/nodes/allocate';
import { addressChain } from '../../../edit/nodes/node-params';
import { nodePrefixOf, trailingNumber } from '../../../edit/nodes/node-prefixes';
import { Refusal } from '../../../edit/outcome';
import {
  kubeletPillars,
  mapTexts,
  originOf,
  paramReference,
  placeOf,
  requireFile,
  samplePillar,
  setAt,
} from '../../../edit/sources';
import { addressParam } from '../../../project/network-names';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import type { ClusterNode } from '../../../spec/cluster-node';
import { textOf } from '../../../yaml/plain';
import { pythonStr } from '../../../yaml/python';
import { dig, type Path } from '../../../yaml/value';
import { controlPrefixes } from './follow-control-nodes';
import { findMemberLists } from './member-lists';

const bindPath = ['etcd', 'server', 'bind', 'host'];
const certificatePath = ['salt', 'minion', 'cert', 'etcd_server', 'alternative_names'];

/** The network on which etcd listens, unless it is on none of the node's. */
export function etcdNetworkOf(project: Project): string | undefined {
  const node = project.sampleNode('control');
  if (!node) return undefined;
  const host = textOf(dig(project.resolve(node.name).parameters, ...bindPath));
  return Object.entries(addressesOf(project, node)).find(([, address]) => address === host)?.[0];
}

/** The parameter by which the other nodes know a control node's address on a network. */
function sharedParam(project: Project, node: ClusterNode, network: string): string {
  const addresses = addressesOf(project, node);
  if (
    addresses[network] === undefined ||
    (network !== 'control' && addresses[network] === addresses.control)
  ) {
    throw new Refusal(`${node.hostname} has no address of its own on the ${network} network.`);
  }
  const pillars = kubeletPillars(project);
  const chain = addressChain(project, node, network);
  const param = chain
    .map(({ pillarPath }) => String(pillarPath[1]))
    .find(
      (name) =>
        nodePrefixOf(name) &&
        pillars.every(({ parameters }) => dig(parameters, '_param', name) === addresses[network]),
    );
  if (param !== undefined) return param;
  throw new Refusal(
    `The ${network} address of ${node.hostname} is not in a numbered parameter that every node sees, so etcd’s member lists cannot refer to it.`,
    placeOf(chain.at(-1)),
  );
}

/** Has etcd listen on a network. Its member lists, Calico's and its certificate follow; the API server stays. */
export const setEtcdNetwork: Change<{ readonly network: string }> = (draft, { network }) => {
  const { project } = draft;
  const label = `Bind etcd to the ${network} network`;
  const previous = etcdNetworkOf(project);
  const control = samplePillar(project, 'control');
  if (!control || dig(control.parameters, ...bindPath) === undefined)
    throw new Refusal('No control node of this model runs etcd.');
  if (previous === network) return label;

  const params = realNodes(project, 'control').map((node) => sharedParam(project, node, network));
  const byNumber = new Map(params.map((param) => [trailingNumber(nodePrefixOf(param)), param]));
  const { isMember } = controlPrefixes(project);
  const lists = findMemberLists(project, isMember).filter(
    ({ path }) => path[0] !== 'salt' && path.join().includes('etcd'),
  );
  if (lists.length === 0)
    throw new Refusal(
      'etcd’s members are not listed by numbered parameters, so the editor cannot move them.',
      placeOf(originOf(project, control, bindPath)),
    );
  const readdress = (text: string): string =>
    text.replace(/(?<=\$\{_param:)[\w-]+_address(?=\})/g, (param) => {
      const prefix = nodePrefixOf(param);
      return (prefix && isMember(prefix) && byNumber.get(trailingNumber(prefix))) || param;
    });
  for (const { items, target, join } of lists) {
    draft.edit(target.file, {
      set: target.path,
      value: join(items.map((item) => mapTexts(item, readdress))),
    });
  }

  const own = paramReference(addressParam(network));
  const set = (path: Path, rewrite: (raw: string) => string): void => {
    const origin =
      dig(control.parameters, ...path) === undefined ? undefined : originOf(project, control, path);
    const value = origin && rewrite(pythonStr(origin.raw));
    if (origin && value && value !== origin.raw)
      setAt(draft, project, origin, value, () =>
        requireFile(project.roleFile('control'), 'class for control nodes'),
      );
  };
  set(bindPath, () => own);
  set(['kubernetes', 'master', 'etcd', 'host'], () => own);
  set(certificatePath, (raw) => {
    const stale = `IP:${paramReference(addressParam(previous ?? network))}`;
    const names = raw.split(',').filter((name) => name !== stale);
    const node = project.sampleNode('control');
    const isNamed =
      node &&
      (textOf(dig(control.parameters, ...certificatePath)) ?? '')
        .split(',')
        .includes(`IP:${addressesOf(project, node)[network]}`);
    return [...names, ...(isNamed ? [] : [`IP:${own}`])].join(',');
  });
  return label;
};
