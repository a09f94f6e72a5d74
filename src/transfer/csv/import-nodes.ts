import type { Change } from '../../cluster/draft';
import { addNodes } from '../../cluster/nodes/add-nodes';
import { namesOrCount } from '../../cluster/nodes/check-requests';
import { updateNodes } from '../../cluster/nodes/update-nodes';
import { Refusal } from '../../cluster/outcome';
import { type ImportArgs, planImport } from './plan-import';

const mostErrorsListed = 20;

/** Adds the table's new nodes and changes those that the model has. It removes none. */
export const importNodes: Change<ImportArgs & { readonly skipBadRows?: boolean }> = (draft, args) => {
  const { rows, ignoredColumns } = planImport(draft.project, args);
  if (rows.length === 0) throw new Refusal('There are no rows under the header.');
  const errors = rows.filter((row) => row.action === 'error').map((row) => `Line ${row.line}: ${row.error}`);
  if (errors.length > 0 && !args.skipBadRows) {
    const more =
      errors.length > mostErrorsListed ? [`And ${errors.length - mostErrorsListed} more rows.`] : [];
    throw new Refusal([...errors.slice(0, mostErrorsListed), ...more].join('\n'));
  }
  if (ignoredColumns.length > 0 && !args.skipBadRows)
    draft.note(`These columns were not read: ${ignoredColumns.join(', ')}.`);

  const changed = rows.filter((row) => row.action === 'change');
  const added = rows.filter((row) => row.action === 'add');
  updateNodes(draft, {
    updates: changed.map(({ hostname, addresses, group }) => ({ node: hostname, addresses, group })),
  });
  for (const role of ['control', 'compute'] as const) {
    addNodes(draft, { role, nodes: added.filter((row) => row.role === role) });
  }
  return `Import ${namesOrCount([...changed, ...added].map((row) => row.hostname))}`;
};
