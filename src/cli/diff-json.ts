import type { Changes, ClusterDiff, ModelDiff, NodeGroup, ShownChange } from '../views/diff/model-diff';

function unified({ subject, status, lines }: ShownChange): string {
  const [old, now] = [
    status === 'added' ? '/dev/null' : subject,
    status === 'removed' ? '/dev/null' : subject,
  ];
  return `${[`--- ${old}`, `+++ ${now}`, ...lines].join('\n')}\n`;
}

/** Undefined where there are none, so that JSON leaves the key out. */
function byKind({ changes }: Changes, kind: ShownChange['kind']): Record<string, string> | undefined {
  const chosen = changes.filter((change) => change.kind === kind);
  const textOf = (change: ShownChange): string =>
    kind === 'file' ? unified(change) : `${change.lines.join('\n')}\n`;
  return chosen.length > 0
    ? Object.fromEntries(chosen.map((each) => [each.subject, textOf(each)]))
    : undefined;
}

/** JSON has only nodes. So each tells of its cluster's effects, and the first holds the rest of what is the cluster's. */
function nodesOf(cluster: ClusterDiff): [string, unknown][] {
  const leader: NodeGroup = { status: 'changed', nodes: [cluster.leader ?? ''], effects: [], changes: [] };
  return (cluster.groups.length > 0 ? cluster.groups : [leader]).map((node, index) => [
    node.nodes.join(),
    {
      status: node.status,
      files: byKind(node, 'file') ?? {},
      effects: [...cluster.effects, ...node.effects].map(({ text }) => text),
      settings: byKind(node, 'setting'),
      cluster:
        index === 0
          ? {
              files: byKind(cluster, 'file'),
              settings: byKind(cluster, 'setting'),
              commands: cluster.commands,
            }
          : undefined,
    },
  ]);
}

/** Of a diff in which every node is a group of its own. */
export function diffJson({ clusters }: ModelDiff): string {
  const nodes = new Map<string, unknown>();
  for (const cluster of clusters) {
    for (const [name, node] of nodesOf(cluster))
      nodes.set(nodes.has(name) ? `${name} (${cluster.name})` : name, node);
  }
  return `${JSON.stringify(Object.fromEntries(nodes), undefined, 2)}\n`;
}
