import { clusterFolder } from '../project/class-names';
import type { Project } from '../project/project';
import type { Change } from './draft';
import { Refusal } from './outcome';
import { definitionOf, placeOf } from './sources';

function refusal(project: Project, other: string, file: string): Refusal {
  const { cluster } = project;
  const name = definitionOf(project, 'cluster_name');
  const start = `That would change the cluster ${other} too`;
  return name?.raw === other
    ? new Refusal(
        `${start}: cluster_name is ${other}, so the nodes of ${cluster} get its classes.`,
        placeOf(name),
      )
    : new Refusal(`${start}, whose classes ${cluster} includes. Switch to it, or edit the file.`, {
        file,
        line: 1,
      });
}

/** Refuses a change that reaches the folder of another cluster than the one shown. */
export function withinCluster<A>(change: Change<A>): Change<A> {
  return (draft, args) => {
    const label = change(draft, args);
    const { clusters, cluster } = draft.before;
    const others = clusters.filter((name) => name !== cluster);
    if (others.length === 0) return label;
    for (const file of draft.edits.keys()) {
      const other = others.find((name) => file.startsWith(clusterFolder(name)));
      if (other !== undefined) throw refusal(draft.before, other, file);
    }
    return label;
  };
}

/** The same for each of a set of changes. */
export function allWithinCluster<T extends Record<string, Change<never>>>(changes: T): T {
  return Object.fromEntries(
    Object.entries(changes).map(([name, change]) => [name, withinCluster(change)]),
  ) as T;
}
