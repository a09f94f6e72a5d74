import type { Draft } from '../../../edit/draft';
import { setNetworkParams } from '../../../edit/networks/list-segments';
import { clusterSources, paramReference, walk } from '../../../edit/sources';
import { addressParam, networkParam } from '../../../project/network-names';
import type { Project } from '../../../project/project';
import { addressAt } from '../../../spec/sourced';
import { dig } from '../../../yaml/value';
import { interfacesKey } from '../read-interfaces';
import { interfacesOf, pillarOf } from './host-interface';
import { wiringsOf } from './wirings';

interface VlanDevice {
  readonly key: string;
  readonly name: string;
  readonly parent: string;
  readonly id: string;
}

/** The VLAN devices that hold the nodes' addresses on a network, outside any rack. */
function vlansOf(project: Project, network: string): VlanDevice[] {
  const scopes = wiringsOf(project).filter(({ scope }) => scope.kind === 'role' || scope.kind === 'group');
  return scopes.flatMap(({ scope }) => {
    const own = addressAt(pillarOf(project, scope) ?? null, ['_param', addressParam(network)])?.value;
    return interfacesOf(project, scope).flatMap(({ key, name, type, address, settings }) => {
      const [, parent, id] = /^(.+)\.(\d+)$/.exec(name) ?? [];
      const isOnIt = address
        ? address.value === own
        : dig(settings, 'address') === paramReference(addressParam(network));
      return type === 'vlan' && isOnIt && parent && id ? { key, name, parent, id } : [];
    });
  });
}

export function vlanOf(project: Project, network: string): VlanDevice | undefined {
  return vlansOf(project, network)[0];
}

/** Makes a network's VLAN devices, and all that names them, take their id from a parameter that a rack can set. */
export function parameteriseVlan(draft: Draft, network: string): void {
  const { project } = draft;
  const [first, ...others] = vlansOf(project, network);
  if (!first) return;
  const param = networkParam(network, 'vlan');
  const devices = [first, ...others.filter(({ id }) => id === first.id)];
  for (const { file, parameters } of clusterSources(project)) {
    for (const { key, name, parent } of devices) {
      const value = `${parent}.${paramReference(param)}`;
      const entry = dig(parameters, ...interfacesKey, key);
      if (dig(entry, 'type') === 'vlan' && dig(entry, 'name') === undefined)
        draft.edit(file, { set: ['parameters', ...interfacesKey, key, 'name'], value, after: 'type' });
      walk(
        parameters,
        ['parameters'],
        (text, path) => void (text === name && draft.edit(file, { set: path, value })),
      );
    }
  }
  setNetworkParams(draft, network, { [param]: Number(first.id) });
}
