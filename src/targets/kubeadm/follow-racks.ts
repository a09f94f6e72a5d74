import type { Draft } from '../../edit/draft';
import { writeField } from '../../edit/fields/write-field';
import { paramReference } from '../../edit/sources';
import { rackParam, zoneLabel } from '../../project/racks';
import { wholeCluster } from '../../spec/setting';
import { keysAt } from './forms/field-at';

export function labelZones(draft: Draft, rackFiles: readonly string[]): void {
  const set = ['parameters', 'kubeadm', 'node', 'labels', zoneLabel];
  for (const file of rackFiles) draft.edit(file, { set, value: paramReference(rackParam) });
}

export function spanSegments(draft: Draft): void {
  writeField(draft, wholeCluster, keysAt('endpoint:balancer'), 'loopback');
}
