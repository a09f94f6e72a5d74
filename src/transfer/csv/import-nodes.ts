import type { Change } from '../../edit/draft';
import { namesOrCount, quoted } from '../../edit/names';
import { addNodes } from '../../edit/nodes/add-nodes';
import { setNodeTraits } from '../../edit/traits/node-traits';
import { syncNodeFiles } from '../../edit/nodes/sync-node-files';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { Refusal } from '../../edit/outcome';
import { groupBy } from '../../spec/group-by';
import { namesNode, roles } from './columns';
import { applyRacks, type ImportArgs, type ImportPlan, planImport, type PlannedRow } from './plan-import';
import { noteUnlistedMarks, shareMarks } from './share-marks';
import type { Table } from './table';

const mostProblemsListed = 20;
const mostColumnsApart = 2;

/** Refuses a table with a question or an error in it, naming each by its line. */
export function refuseUnsettled(
  { columns, headerLine = 1 }: Omit<Table, 'rows'>,
  rows: readonly (Pick<PlannedRow, 'line'> & Partial<Pick<PlannedRow, 'action' | 'reason'>>)[],
): void {
  const problems = columns.flatMap(({ label, unread }) =>
    unread?.action === 'ask'
      ? `Line ${headerLine}, column ${label}: ${unread.reason} Change its title, or remove it.`
      : [],
  );
  if (columns.some(({ readAs }) => namesNode(readAs))) {
    for (const { line, action, reason } of rows)
      if (action === 'ask' || action === 'error') problems.push(`Line ${line}: ${reason}`);
  } else if (problems.length === 0) {
    problems.push(
      `Line ${headerLine}: There is no header row with a hostname column. Put one above the nodes, such as: hostname,role,control_address`,
    );
  }
  const more = problems.splice(mostProblemsListed).length;
  if (more > 0) problems.push(`And ${more} more.`);
  if (problems.length > 0) throw new Refusal(problems.join('\n'));
  if (rows.some(({ action }) => action !== 'skip')) return;
  const reasons = rows
    .filter(({ line }) => line > headerLine)
    .slice(0, mostProblemsListed)
    .map(({ line, reason }) => `Line ${line}: ${reason}`);
  throw new Refusal(
    reasons.length > 0
      ? ['Every row is left out.', ...reasons].join('\n')
      : 'There are no rows under the header.',
  );
}

export function chosenAddressNote(network: string, hostnames: readonly string[]): string {
  return `The table gives no ${network} address for ${namesOrCount(hostnames)}, so the next free one is taken.`;
}

/** A sentence for each column and row that is left out, and for the addresses that the table does not give. */
function leftOutOf({ columns, rows, racks }: ImportPlan): string[] {
  const networks = new Set(rows.flatMap(({ chosen = [] }) => chosen));
  return [
    ...[...groupBy(columns, ({ unread }) => unread?.reason)].flatMap(([reason, alike]) => {
      if (reason === undefined) return [];
      const labels = alike.map(({ label }) => label);
      return labels.length > mostColumnsApart
        ? `Each of the columns ${labels.join(', ')} is left out. ${reason}`
        : labels.map((label) => `Column ${label} is left out. ${reason}`);
    }),
    ...rows.flatMap(({ line, text, action, reason }) =>
      action === 'skip' ? `Line ${line}, ${quoted(text)}, is left out. ${reason}` : [],
    ),
    ...racks.notes,
    ...[...networks].map((network) => {
      const lacking = rows.filter(({ chosen }) => chosen?.includes(network)).map(({ hostname }) => hostname);
      return chosenAddressNote(network, lacking);
    }),
  ];
}

interface ImportNodes extends ImportArgs {
  /** Set by one who has seen the plan: rows with errors are left out, and nothing is noted again. */
  readonly skipBadRows?: boolean;
  /** Whether new control nodes join a cluster that already runs. */
  readonly isRunning?: boolean;
}

/** Adds the table's new nodes and changes those that the model has. It removes none. */
export const importNodes: Change<ImportNodes> = (draft, args) => {
  const { project } = draft;
  const plan = planImport(project, args);
  const { rows } = plan;
  refuseUnsettled(plan, args.skipBadRows ? rows.filter(({ action }) => action !== 'error') : rows);
  if (!args.skipBadRows) for (const message of leftOutOf(plan)) draft.note(message);

  const changed = rows.filter((row) => row.action === 'change');
  const added = rows.filter((row) => row.action === 'add');
  applyRacks(draft, plan.racks);
  updateNodes(draft, {
    updates: changed.map(({ hostname, addresses, group, rack }) => ({
      node: hostname,
      addresses,
      group,
      rack,
    })),
  });
  for (const role of roles) {
    addNodes(draft, { role, nodes: added.filter((row) => row.role === role), isRunning: args.isRunning });
  }
  const described = [...changed, ...added].filter(({ traits = {} }) => Object.keys(traits).length > 0);
  if (described.length > 0) {
    // A new node's class is named in its file, which a declaration has yet to make.
    syncNodeFiles(draft);
    shareMarks(draft, project, [...changed, ...added]);
    setNodeTraits(draft, { nodes: described.map(({ hostname, traits }) => ({ node: hostname, ...traits })) });
  }
  noteUnlistedMarks(draft, rows);
  return `Import ${namesOrCount([...changed, ...added].map((row) => row.hostname))}`;
};
