import type { Draft } from '../../../edit/draft';
import { displayText } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import { readField } from '../../../edit/fields/read-field';
import { writeField } from '../../../edit/fields/write-field';
import { requireRange } from '../../../edit/networks/require-range';
import { Refusal } from '../../../edit/outcome';
import { type AddressFamily, familyOf, formatAddress } from '../../../net/address';
import { smallestServiceRange } from '../../../net/range-problem';
import { formatCidr, parseCidr } from '../../../net/subnet';
import { clusterSpecOf } from '../../../project/cluster-spec';
import type { Project } from '../../../project/project';
import { podAddressesNeeded } from '../../../spec/engine';
import { typedText } from '../../../spec/input';
import { type RoleKey, wholeCluster } from '../../../spec/setting';
import { kubeletCount } from '../../engine-choice';
import { moveMentions } from '../../linux/network/move-mentions';
import { onAllNodes } from './chart-fields';

type Kind = 'pod' | 'service';

const keysOf = (kind: Kind): RoleKey[] => onAllNodes(['kubeadm', 'cluster', 'networking', `${kind}Subnet`]);

/** One range, or the two of a dual-stack cluster, which share their key. */
export function rangesOf(project: Project, kind: Kind): string[] {
  const pair = displayText(readField(project, wholeCluster, keysOf(kind)).value ?? undefined);
  return pair.split(',').map((range) => range.trim());
}

function sizeNeeded(project: Project, kind: Kind, family: AddressFamily): number {
  if (kind === 'service') return smallestServiceRange;
  const [use] = clusterSpecOf(project).engines;
  return podAddressesNeeded(kubeletCount(project), use?.engine, family);
}

/** Sets the first or the second range. It stays in its family, and a new second one is IPv6. */
export function setRange(draft: Draft, kind: Kind, index: number, text: string): void {
  const { project } = draft;
  const ranges = rangesOf(project, kind);
  const from = parseCidr(ranges[index]);
  const like = from ?? (index === 0 ? parseCidr(text) : undefined);
  const family = like ? familyOf(like.first) : index === 0 ? 4 : 6;
  const to = requireRange(project, `${kind} range`, text, sizeNeeded(project, kind, family), [family]);
  ranges[index] = formatCidr(to);
  writeField(draft, wholeCluster, keysOf(kind), ranges.join(','));
  if (kind !== 'service' || !from) return;
  // kubeadm gives the cluster DNS the tenth address.
  moveMentions(draft, from, to, new Map([[formatAddress(from.first + 10n), formatAddress(to.first + 10n)]]));
}

export function keepIpv4Range(draft: Draft, kind: Kind): void {
  const kept = rangesOf(draft.project, kind).filter((range) => !range.includes(':'));
  if (kept.length === 0) throw new Refusal(`The cluster has no ${kind} range in IPv4.`);
  writeField(draft, wholeCluster, keysOf(kind), kept.join());
}

/** The field of a range, and beside it that of a dual-stack cluster's second one. */
export function rangeFields(project: Project, kind: Kind, field: FormSetting): FormSetting[] {
  return rangesOf(project, kind).map((range, index, all) => ({
    ...field,
    ...(index > 0 && {
      id: `${field.id}:${index}`,
      label: `${field.label}, ${range.includes(':') ? 'IPv6' : 'IPv4'}`,
      help: 'The same in the other family.',
    }),
    read: all.length > 1 ? () => range : undefined,
    write: (draft, _, value) => setRange(draft, kind, index, typedText(value)),
  }));
}
