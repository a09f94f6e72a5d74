import { addressParam, ipv6Side, networkParam, suffixOf } from '../../project/network-names';
import { textOf } from '../../yaml/plain';
import { dig, type Path } from '../../yaml/value';
import type { Change } from '../draft';
import { nodePrefixOf } from '../nodes/node-prefixes';
import { syncNodeFiles } from '../nodes/sync-node-files';
import { Refusal } from '../outcome';
import { ownSources, paramsUsedBy, placeIn, walk } from '../sources';
import { listSegments } from './list-segments';
import { requireNetwork } from './require-range';

const paramHolders = new Set<Path[number] | undefined>(['_param', 'params', 'node_param', 'cluster_param']);

/** Removes a further network and every node's address on it. Refused while anything else uses it. */
export const removeNetwork: Change<{ readonly name: string }> = (draft, { name }) => {
  const { project } = draft;
  if (name === 'control' || name === 'deploy') throw new Refusal(`The ${name} network cannot be removed.`);
  requireNetwork(project, undefined, name);
  const own = new Set([
    `infra_config_${name}_address`,
    ...[name, ipv6Side(name)].flatMap((side) => [
      addressParam(side),
      ...['subnet', 'netmask', 'gateway', 'vlan', 'segments'].map((fact) => networkParam(side, fact)),
    ]),
  ]);
  const isOwn = (param: string): boolean =>
    own.has(param) ||
    param.startsWith(networkParam(name, 'route')) ||
    param === `${nodePrefixOf(param)}_${name}_address`;

  for (const { file, parameters } of ownSources(project)) {
    walk(parameters, ['parameters'], (value, path) => {
      const key = String(path.at(-1));
      if (paramHolders.has(path.at(-2)) && isOwn(key)) {
        draft.edit(file, { remove: path, withComment: /_network_subnet6?$/.test(key) });
        const range = /^<<(\w+)>>$/.exec(textOf(dig(value, 'value')) ?? '')?.[1];
        if (range) draft.edit(file, { remove: [...path.slice(0, -2), 'ip_ranges', range] });
        return false;
      }
      if (typeof value !== 'string' || !paramsUsedBy(value).some(isOwn)) return true;
      throw new Refusal(
        `${path.slice(1).join(':')} still uses the ${name} network. Change or remove that first.`,
        placeIn(project, file, path),
      );
    });
  }
  if (suffixOf(name)) listSegments(draft);
  syncNodeFiles(draft);
  project.target.followControlNodes(draft, { kind: 'update' });
  return `Remove the ${name} network`;
};
