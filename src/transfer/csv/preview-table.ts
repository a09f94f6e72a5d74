import { modelOf } from '../../project/model';
import { openProject } from '../../targets/all-targets';
import type { ClusterOptions } from '../../targets/cluster-options';
import { type RackRow, rackRows } from '../../views/topology/rack-rows';
import { createFromTable } from './create-from-table';

/** What the wizard shows of the cluster that a table would make. */
export interface TablePreview {
  /** With the table's own numbers of nodes. */
  readonly options: ClusterOptions;
  /** Whether the table's names have a domain. */
  readonly hasDomain: boolean;
  readonly racks: readonly RackRow[];
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

export function previewTable(text: string, given: Partial<ClusterOptions>): TablePreview {
  const { files, options, hasDomain, notes, warnings } = createFromTable(text, given);
  const project = openProject(modelOf(files));
  const compute = project.nodesIn({ kind: 'role', role: 'compute' }).length;
  return { options: { ...options, compute }, hasDomain, racks: rackRows(project), notes, warnings };
}
