import { type ReactNode, useDeferredValue, useRef, useState } from 'react';
import { create } from 'zustand';
import type { KubeletRole } from '../../edit/nodes/allocate';
import type { Note } from '../../edit/outcome';
import { baseNetwork, ipv6Side } from '../../project/network-names';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { headerOf, namesNode } from '../../transfer/csv/columns';
import type { ImportPlan } from '../../transfer/csv/plan-import';
import type { TableAnswers } from '../../transfer/csv/table';
import type { NodeTable } from '../../views/node-table';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Field } from '../controls/field';
import { TextArea } from '../controls/inputs';
import { Stack } from '../controls/layout';
import { NoteNotice } from '../controls/place-link';
import { reportOutcome } from '../controls/toast';
import { countOf } from '../controls/words';
import { ValueEditor } from '../forms/value-editor';
import { usePresentation } from '../route/presented';
import { csvDropProps, CsvFileButton, type CsvReceiver } from './csv-file';
import { ImportColumns } from './import-columns';
import { ImportPreview } from './import-preview';
import { runningField } from './shared-fields';
import styles from './import-dialog.module.css';

interface ImportDialogProps {
  readonly role: KubeletRole;
  readonly table: NodeTable;
  readonly onClose: () => void;
}

interface Work {
  readonly text: string;
  readonly answers: TableAnswers;
}

const noWork: Work = { text: '', answers: {} };

/** By model and role. It outlasts the dialog, so that Escape loses nothing. */
const useWork = create<Readonly<Record<string, Work>>>(() => ({}));

/** What the user has yet to say before the table can be imported. */
function awaited({ columns, rows }: ImportPlan): string | undefined {
  if (columns.some(({ unread }) => unread?.action === 'ask')) return 'Say what the marked columns hold.';
  if (!columns.some(({ readAs }) => namesNode(readAs))) return 'Say which column holds the hostname.';
  if (rows.some(({ action }) => action === 'ask')) return 'Say what the unclear rows are.';
  return rows.length === 0 ? 'There are no rows under the header.' : undefined;
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split('\n', line);
  const end = lines.join('\n').length;
  area.focus();
  area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
  area.scrollTo(0, (line - 3) * parseFloat(getComputedStyle(area).lineHeight));
  area.scrollIntoView({ block: 'nearest' });
}

export function ImportDialog({ role, table, onClose }: ImportDialogProps): ReactNode {
  const workKey = useModelStore(({ id }) => `${id} ${role}`);
  const work = useWork((all) => all[workKey] ?? noWork);
  const [running, setRunning] = useState('');
  const [failure, setFailure] = useState<Note>();
  const [isWorking, setWorking] = useState(false);
  const area = useRef<HTMLTextAreaElement>(null);
  const settled = useDeferredValue(work);
  const hasText = settled.text.trim() !== '';
  const query = useQuery(
    'planImport',
    { ...settled, role },
    { enabled: hasText && !isWorking, keepPrevious: true },
  );
  const plan = hasText ? query.data?.value : undefined;
  const refusal =
    failure ?? (hasText ? (query.error ? { message: query.error } : query.data?.refusal) : undefined);
  const rows = plan?.rows ?? [];
  const count = rows.filter(({ action }) => action === 'add' || action === 'change').length;
  const bad = rows.filter(({ action }) => action === 'error').length;
  const [whetherRunning] = runningField(usePresentation());
  const question = rows.some((row) => row.action === 'add' && row.role === 'control')
    ? whetherRunning
    : undefined;
  const waiting = (plan && awaited(plan)) ?? question?.problem?.(running);

  function keep(next: Work): void {
    useWork.setState({ [workKey]: next });
    setFailure(undefined);
  }
  const receiver: CsvReceiver = {
    onRead: (text) => keep({ ...noWork, text }),
    onFailure: (message) => setFailure({ message }),
  };

  function discard(): void {
    keep(noWork);
    onClose();
  }
  async function apply(): Promise<void> {
    setWorking(true);
    const isRunning = running === 'yes';
    const outcome = await runChange('importNodes', { ...work, role, isRunning, skipBadRows: true });
    setWorking(false);
    if (!outcome.ok) return setFailure(outcome);
    // Rows with errors may yet be mended.
    if (bad > 0) onClose();
    else discard();
    reportOutcome(outcome);
  }

  const label =
    count === 0 || waiting ? 'Import' : `Import ${countOf(count, 'node')}${bad > 0 ? `, skip ${bad}` : ''}`;
  const footer = (
    <>
      <CsvFileButton {...receiver} />
      <span role="status" className={styles.waiting}>
        {waiting}
      </span>
      <Button onClick={discard}>{hasText ? 'Discard' : 'Cancel'}</Button>
      <Button
        variant="primary"
        disabled={count === 0 || waiting !== undefined || !query.isCurrent || settled !== work || isWorking}
        onClick={() => void apply()}
      >
        {isWorking ? 'Importing…' : label}
      </Button>
    </>
  );
  const networks = table.networks.map(({ name, subnet }) =>
    subnet.includes(':') ? ipv6Side(baseNetwork(name)) : name,
  );
  const header = [
    'hostname',
    ...networks.map((network) => headerOf(network)),
    ...(role === 'compute' ? ['group'] : []),
    'rack',
  ];
  const answering = {
    answers: work.answers,
    onAnswer: (more: TableAnswers) => keep({ ...work, answers: { ...work.answers, ...more } }),
  };
  return (
    <Dialog
      title={`Import ${role} nodes`}
      description="A new hostname adds a node, and a known one changes it. No node is removed."
      size="large"
      footer={footer}
      onClose={onClose}
    >
      <Stack {...csvDropProps(receiver)}>
        <div className={styles.source}>
          <Field
            stacked
            label="Table"
            help="Paste cells from a spreadsheet, with their header row, or drop a CSV file here. Only the hostname is needed: a new node’s empty address is the next free one."
          >
            {(tied) => (
              <TextArea
                ref={area}
                mono
                className={styles.text}
                wrap="off"
                placeholder={header.join(',')}
                value={work.text}
                onChange={({ target: { value } }) => keep(value ? { ...work, text: value } : noWork)}
                {...tied}
              />
            )}
          </Field>
          {plan && <ImportColumns columns={plan.columns} networks={networks} {...answering} />}
        </div>
        {refusal && <NoteNotice note={refusal} tone="error" onFollow={onClose} />}
        {plan && question && !awaited(plan) && (
          <Field label={question.label} help={question.help}>
            {(tied) => (
              <ValueEditor
                prompt={question}
                control={tied}
                value={running}
                problems={[]}
                onChange={(answer) => setRunning(answer as string)}
              />
            )}
          </Field>
        )}
        {plan && rows.length > 0 && (
          <ImportPreview
            plan={plan}
            onGoTo={(line) => area.current && selectLine(area.current, line)}
            {...answering}
          />
        )}
      </Stack>
    </Dialog>
  );
}
