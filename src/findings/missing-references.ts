import type { Fault } from '../reclass/resolved-node';
import { entriesOf } from '../yaml/plain';
import type { CheckedNode } from './checked-node';
import { faultsOf } from './faults';
import { type Near, nearest } from './nearest';

/** A node whose classes were not all read lacks references for that reason alone. */
export function missingReferences(node: CheckedNode): Fault[] {
  return node.kind.isIncomplete ? [] : faultsOf(node, 'missing-reference');
}

/** The reference that was probably meant: the first step that leads nowhere is replaced by its nearest. */
export function nearestReference(node: CheckedNode, reference: string): Near | undefined {
  const steps = reference.split(':');
  const index = steps.findIndex((_, at) => node.value(steps.slice(0, at + 1)) === undefined);
  const names = entriesOf(node.value(steps.slice(0, index))).map(([name]) => name);
  const near = nearest(steps[index] ?? '', names);
  const meant = near && steps.with(index, near.name);
  if (meant && node.value(meant) !== undefined) return { ...near, name: meant.join(':') };
  const bare = reference.replace(/^_param\W/, '');
  return node.value(['_param', bare]) === undefined ? undefined : { name: `_param:${bare}`, isCertain: true };
}

/** The references that a real node lacks, and not only the example of a registering one. */
export function lackedByRealNodes(samples: readonly CheckedNode[]): Set<string | undefined> {
  const real = samples.filter(({ listing }) => listing.source !== 'example');
  return new Set(real.flatMap(missingReferences).map(({ subject }) => subject));
}
