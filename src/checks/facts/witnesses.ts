import type { CheckedNode } from '../../findings/checked-node';
import type { CheckedCluster } from '../../findings/rule';
import { onceEach } from '../../project/once-each';

/** Covers every control node, and shows a value that follows from each node's name or address. */
const mostOfKind = 9;

/** The nodes to compare with each other: some of each kind, control nodes first. */
export const witnesses = onceEach(({ samples }: CheckedCluster): CheckedNode[] =>
  samples
    .filter(({ isSound }) => isSound)
    .flatMap(({ kind }) => kind.nodes.slice(0, mostOfKind))
    .sort((a, b) => Number(b.spec.role === 'control') - Number(a.spec.role === 'control')),
);
