import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import { setNetworkParams } from '../../../edit/networks/list-segments';
import { clusterSources, definitionOf, paramReference, walk } from '../../../edit/sources';
import { rackParam, zoneLabel } from '../../../project/racks';
import { wholeCluster } from '../../../spec/setting';
import { KubeletKey } from '../nodes/kubelet-key';

const labelsFlag = 'node-labels';

/**
 * A node's labels are one text, which a narrower class replaces. So each such text refers to the rack's name,
 * which is empty for the nodes of no rack.
 */
export function labelZones(draft: Draft): void {
  if (definitionOf(draft.before, rackParam)?.raw === '') return;
  setNetworkParams(draft, 'control', { [rackParam]: '' });
  const withZone = (labels: string): string =>
    labels.includes(`${zoneLabel}=`)
      ? labels
      : [labels, `${zoneLabel}=${paramReference(rackParam)}`].filter(Boolean).join(',');
  for (const { file, parameters } of clusterSources(draft.project)) {
    walk(parameters, ['parameters'], (value, path) => {
      if (path.at(-1) === labelsFlag && path.at(-2) === 'daemon_opts')
        draft.edit(file, { set: path, value: withZone(displayText(value)) });
    });
  }
  const key = KubeletKey.flag(labelsFlag);
  key.set(draft, wholeCluster, withZone(displayText(key.read(draft.project, wholeCluster).raw)));
}
