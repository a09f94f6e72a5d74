import type { ReactNode } from 'react';
import type { ImportPlan, PlannedRow } from '../../transfer/csv/plan-import';
import { Row } from '../controls/layout';
import { Badge, Notice, type Tone } from '../controls/notice';
import styles from './table.module.css';
import { VirtualTable } from './virtual-table';
import { describeAddresses } from './words';

const actions: Readonly<Record<PlannedRow['action'], { label: string; total: string; tone?: Tone }>> = {
  error: { label: 'Error', total: 'with an error', tone: 'error' },
  add: { label: 'Add', total: 'to add', tone: 'success' },
  change: { label: 'Change', total: 'to change', tone: 'warning' },
  keep: { label: 'Same', total: 'unchanged' },
};

function detailsOf({ error, before, role, addresses, group }: PlannedRow): string {
  if (error !== undefined) return error;
  if (!before)
    return [`${role} node`, describeAddresses(addresses), ...(group ? [`group ${group}`] : [])].join(' · ');
  const moves = Object.entries(addresses).map(
    ([network, address]) => `${network} ${before.addresses[network] ?? 'none'} → ${address}`,
  );
  return [
    ...moves,
    ...(group === undefined ? [] : [`group ${before.group ?? 'none'} → ${group ?? 'none'}`]),
  ].join(' · ');
}

/** What each row would do. Bad rows come first, so that none hides among hundreds of good ones. */
export function ImportPreview({ plan }: { readonly plan: ImportPlan }): ReactNode {
  if (plan.rows.length === 0) return <Notice tone="warning">There are no rows under the header.</Notice>;
  const byAction = Object.entries(actions).map(([action, look]) => ({
    ...look,
    rows: plan.rows.filter((row) => row.action === action),
  }));
  const rows = byAction.flatMap((each) => each.rows);
  return (
    <>
      <Row role="status">
        {byAction.map(
          ({ total, tone, rows: { length } }) =>
            length > 0 && <Badge key={total} tone={tone}>{`${length} ${total}`}</Badge>,
        )}
        {plan.ignoredColumns.length > 0 && (
          <span className={styles.muted}>Columns not read: {plan.ignoredColumns.join(', ')}</span>
        )}
      </Row>
      <VirtualTable
        label="What the import would do"
        className={styles.preview}
        columns="52px 84px minmax(120px, 1fr) minmax(300px, 4fr)"
        isFocusable
        header={['Line', 'Action', 'Hostname', 'Details'].map((title) => (
          <div key={title} role="columnheader">
            {title}
          </div>
        ))}
        rows={rows}
        keyOf={(row) => row.line}
      >
        {(row) => (
          <>
            <div role="cell" className={styles.muted}>
              {row.line}
            </div>
            <div role="cell">
              <Badge tone={actions[row.action].tone}>{actions[row.action].label}</Badge>
            </div>
            <div role="cell">
              <code>{row.hostname}</code>
            </div>
            <div role="cell">{detailsOf(row)}</div>
          </>
        )}
      </VirtualTable>
    </>
  );
}
