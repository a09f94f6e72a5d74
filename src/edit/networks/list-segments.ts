import { formatCidr } from '../../net/subnet';
import { baseNetwork, networkParam } from '../../project/network-names';
import { segmentsParam } from '../../project/racks';
import { segmentsOf } from '../../project/segments';
import { groupBy } from '../../spec/group-by';
import { wholeCluster } from '../../spec/setting';
import { dig, type Value } from '../../yaml/value';
import type { Draft } from '../draft';
import { ScopedModel } from '../fields/scoped-model';
import { requireClusterFile, sourceOf } from '../sources';

/** Sets or removes parameters for the whole cluster, in the class that describes a network. */
export function setNetworkParams(
  draft: Draft,
  network: string,
  params: Readonly<Record<string, Value | undefined>>,
): void {
  const { project } = draft;
  const described = ['subnet', 'netmask'].map((fact) => networkParam(network, fact));
  const { representatives } = ScopedModel.of(project, wholeCluster);
  const home = representatives[0]?.mergeOrder.findLast(
    (file) =>
      project.isEditable(file) &&
      representatives.every(({ mergeOrder }) => mergeOrder.includes(file)) &&
      described.some((param) => dig(sourceOf(project, file).parameters, '_param', param) !== undefined),
  );
  const file = home ?? requireClusterFile(project);
  let after = networkParam(network, 'gateway');
  for (const [param, value] of Object.entries(params)) {
    const path = ['parameters', '_param', param];
    draft.edit(file, value === undefined ? { remove: path } : { set: path, value, after });
    after = param;
  }
}

/** Tells every node of all the subnets of its networks, so that it has routes to the others. */
export function listSegments(draft: Draft): void {
  for (const [network, segments] of groupBy(segmentsOf(draft.project), ({ name }) => baseNetwork(name))) {
    const isSplit = segments.some(({ isDefault }) => !isDefault);
    const subnets = segments.map(({ subnet }) => formatCidr(subnet));
    setNetworkParams(draft, network, { [segmentsParam(network)]: isSplit ? subnets : undefined });
  }
  draft.project.target.followSegments?.(draft);
}
