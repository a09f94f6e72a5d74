import type { Change } from '../../edit/draft';
import { namesOrCount } from '../../edit/names';
import { addNodes } from '../../edit/nodes/add-nodes';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { roles } from './columns';
import { type ImportArgs, planImport } from './plan-import';
import { leftOutOf, refuseUnsettled } from './report';

interface ImportNodes extends ImportArgs {
  /** Set by one who has seen the plan: rows with errors are left out, and nothing is noted again. */
  readonly skipBadRows?: boolean;
  /** Whether new control nodes join a cluster that already runs. */
  readonly isRunning?: boolean;
}

/** Adds the table's new nodes and changes those that the model has. It removes none. */
export const importNodes: Change<ImportNodes> = (draft, args) => {
  const plan = planImport(draft.project, args);
  const { rows } = plan;
  refuseUnsettled(plan, args.skipBadRows ? rows.filter(({ action }) => action !== 'error') : rows);
  if (!args.skipBadRows) for (const message of leftOutOf(plan)) draft.note(message);

  const changed = rows.filter((row) => row.action === 'change');
  const added = rows.filter((row) => row.action === 'add');
  updateNodes(draft, {
    updates: changed.map(({ hostname, addresses, group }) => ({ node: hostname, addresses, group })),
  });
  for (const role of roles) {
    addNodes(draft, { role, nodes: added.filter((row) => row.role === role), isRunning: args.isRunning });
  }
  return `Import ${namesOrCount([...changed, ...added].map((row) => row.hostname))}`;
};
