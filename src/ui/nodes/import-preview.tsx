import type { ReactNode } from 'react';
import type { ImportPlan, PlannedRow } from '../../transfer/csv/plan-import';
import type { TableAnswers } from '../../transfer/csv/table';
import { Button } from '../controls/button';
import { Select } from '../controls/inputs';
import { SideBySide } from '../controls/layout';
import { Badge, Notice, type Tone } from '../controls/notice';
import { countOf } from '../controls/words';
import { VirtualTable } from './virtual-table';
import styles from './import-dialog.module.css';
import tableStyles from './table.module.css';

interface ImportPreviewProps {
  readonly plan: ImportPlan;
  readonly answers: TableAnswers;
  readonly onAnswer: (answers: TableAnswers) => void;
  readonly onGoTo: (line: number) => void;
}

/** In the order of the list, so that no row that needs a look hides among hundreds of good ones. */
const actions: Readonly<Record<PlannedRow['action'], { label: string; total: string; tone?: Tone }>> = {
  ask: { label: 'Unclear', total: 'unclear', tone: 'warning' },
  error: { label: 'Error', total: 'with an error', tone: 'error' },
  skip: { label: 'Left out', total: 'left out' },
  add: { label: 'Add', total: 'to add', tone: 'success' },
  change: { label: 'Change', total: 'to change', tone: 'info' },
  keep: { label: 'Same', total: 'unchanged' },
};

const rowChoices = [
  { value: 'control', label: 'Control node' },
  { value: 'compute', label: 'Compute node' },
  { value: 'skip', label: 'Leave out' },
];

const blankChoices = [
  { value: '', label: 'Choose…' },
  { value: 'above', label: 'The same as above' },
  { value: 'empty', label: 'Empty' },
];

function detailsOf({ reason, before, addresses, chosen, group, rack, others = [] }: PlannedRow): string {
  if (reason !== undefined) return reason;
  const parts = Object.entries(addresses).map(([network, address]) =>
    before
      ? `${network} ${before.addresses[network] ?? 'none'} → ${address}`
      : `${network} ${address}${chosen?.includes(network) ? ' (next free)' : ''}`,
  );
  for (const [kind, name] of [
    ['rack', rack],
    ['group', group],
  ] as const) {
    if (before && name !== undefined) parts.push(`${kind} ${before[kind] ?? 'none'} → ${name ?? 'none'}`);
    else if (name) parts.push(`${kind} ${name}`);
  }
  return [...parts, ...others].join(' · ');
}

/** What each row would do, or why it is not read, for the user to overrule. */
export function ImportPreview({ plan, answers, onAnswer, onGoTo }: ImportPreviewProps): ReactNode {
  const byAction = Object.entries(actions).map(([action, look]) => ({
    ...look,
    rows: plan.rows.filter((row) => row.action === action),
  }));
  // A row keeps its place, and so the focus, when its question is answered.
  const isFirst = (row: PlannedRow): boolean => row.action === 'ask' || Boolean(answers.rows?.[row.key]);
  const rest = byAction.flatMap((each) => each.rows).filter((row) => !isFirst(row));
  const merged = new Set([
    ...plan.rows.flatMap(({ blank }) => blank ?? []),
    ...Object.keys(answers.blanks ?? {}),
  ]);
  const unclear = plan.rows.filter(({ action, blank }) => action === 'ask' && !blank);
  const newRacks = plan.racks.added.map(({ name, segments = {} }) =>
    [name, ...Object.values(segments).map(({ subnet }) => subnet)].join(' '),
  );
  function answerRows(rows: readonly PlannedRow[], answer: string): void {
    const given = Object.fromEntries(rows.map(({ key }) => [key, answer])) as TableAnswers['rows'];
    onAnswer({ rows: { ...answers.rows, ...given } });
  }

  return (
    <>
      {[...merged].map((name) => (
        <Notice
          key={name}
          tone={answers.blanks?.[name] ? 'info' : 'warning'}
          actions={
            <Select
              className={styles.answer}
              aria-label={`An empty ${name} is`}
              choices={blankChoices}
              value={answers.blanks?.[name] ?? ''}
              onChange={({ target }) =>
                onAnswer({ blanks: { ...answers.blanks, [name]: target.value as 'above' | 'empty' } })
              }
            />
          }
        >
          The {name} column may have merged cells, which are saved with their value in the first row only.
          What is an empty {name}?
        </Notice>
      ))}
      {newRacks.length > 0 && (
        <Notice>
          {newRacks.length === 1 ? 'A new rack' : 'New racks'}: {newRacks.join('; ')}.{' '}
          {plan.racks.notes.join(' ')}
        </Notice>
      )}
      <SideBySide>
        <SideBySide role="status">
          {byAction.map(
            ({ total, tone, rows: { length } }) =>
              length > 0 && <Badge key={total} tone={tone}>{`${length} ${total}`}</Badge>,
          )}
        </SideBySide>
        {plan.headerLine && <span className={tableStyles.muted}>The header is line {plan.headerLine}.</span>}
        {unclear.length > 1 && (
          <Button variant="link" onClick={() => answerRows(unclear, 'skip')}>
            Leave out {countOf(unclear.length, 'unclear row')}
          </Button>
        )}
      </SideBySide>
      <VirtualTable
        label="What the import would do"
        className={styles.rows}
        columns="52px 84px minmax(120px, 1fr) minmax(300px, 3fr) 148px"
        header={['Line', 'Action', 'Hostname', 'Details', 'Take as'].map((title) => (
          <div key={title} role="columnheader">
            {title}
          </div>
        ))}
        rows={[...plan.rows.filter(isFirst), ...rest]}
        keyOf={(row) => row.line}
      >
        {(row) => {
          const taken = row.action === 'skip' ? 'skip' : row.action === 'ask' ? '' : row.role;
          const value = answers.rows?.[row.key] ?? taken;
          const own = { value, label: value ? 'Other node' : 'Choose…' };
          return (
            <>
              <div role="cell">
                <Button variant="link" title="Go to this line of the table" onClick={() => onGoTo(row.line)}>
                  {row.line}
                </Button>
              </div>
              <div role="cell">
                <Badge tone={actions[row.action].tone}>{actions[row.action].label}</Badge>
              </div>
              <div
                role="cell"
                title={row.text}
                className={row.action === 'skip' ? styles.clipped : undefined}
              >
                <code>{(row.action !== 'skip' && row.hostname.slice(0, 70)) || row.text}</code>
              </div>
              <div role="cell">{detailsOf(row)}</div>
              <div role="cell">
                <Select
                  className={styles.answer}
                  aria-label={`Take line ${row.line} as`}
                  choices={
                    rowChoices.some((each) => each.value === value) ? rowChoices : [own, ...rowChoices]
                  }
                  value={value}
                  onChange={({ target }) => answerRows([row], target.value)}
                />
              </div>
            </>
          );
        }}
      </VirtualTable>
    </>
  );
}
