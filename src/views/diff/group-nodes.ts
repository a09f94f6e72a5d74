import { formatAddress } from '../../net/address';
import { groupBy } from '../../spec/group-by';
import type { NodeDiff } from './compare-node';

/** An IPv4 address, what may be an IPv6 one, or a name without dots. */
const word = /(?:\d+\.){3}\d+|(?<![\w:])(?:[\da-f]*:){2,7}[\da-f]+\b|\w[\w-]*/gi;

function linesOf({ status, differences, effects }: NodeDiff): string[] {
  // What a node that leaves had is of no interest.
  const told = status === 'removed' ? [] : differences;
  return [
    status,
    ...effects.map(({ text }) => text),
    ...told.flatMap(({ subject, changedLines }) => [subject, ...changedLines]),
  ];
}

/** A placeholder for each of a node's own names and addresses, old and new. */
function ownWords({ sides }: NodeDiff): Map<string, string> {
  return new Map(
    sides.flatMap(({ project, node }) => [
      [node.hostname, '\0name'] as const,
      ...project.specOf(node).addresses.map(({ value }) => [formatAddress(value), '\0address'] as const),
    ]),
  );
}

/** Puts together the nodes whose changes differ only in their own names and addresses. */
export function groupNodes(nodes: readonly NodeDiff[]): [NodeDiff, ...NodeDiff[]][] {
  const lines = new Map(nodes.map((node) => [node, linesOf(node)]));
  const counts = new Map<string, number>();
  for (const each of lines.values()) {
    for (const line of new Set(each)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const outlineOf = (node: NodeDiff): string => {
    let own: Map<string, string> | undefined;
    const impersonal = (text: string): string => (own ??= ownWords(node)).get(text) ?? text;
    // A line that others have too, such as a list of all members, is not about this node.
    return (lines.get(node) ?? [])
      .map((line) => (counts.get(line) === 1 ? line.replace(word, impersonal) : line))
      .join('\n');
  };
  return [...groupBy(nodes, outlineOf).values()];
}
