import { FileUp } from 'lucide-react';
import { type DragEvent, type ReactNode, useDeferredValue, useRef, useState } from 'react';
import type { KubeletRole } from '../../cluster/nodes/allocate';
import type { NodeTable } from '../../cluster/nodes/node-table';
import type { Note } from '../../cluster/outcome';
import { messageOf } from '../../store/message-of';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { headerOf } from '../../transfer/csv/columns';
import { csvSizeProblem, decodeCsv } from '../../transfer/csv/decode-csv';
import { Button } from '../controls/button';
import { countOf } from '../controls/count-of';
import { Dialog } from '../controls/dialog';
import { Field } from '../controls/field';
import { TextArea } from '../controls/inputs';
import { Row, Stack } from '../controls/layout';
import { reportOutcome } from '../controls/toast';
import { ImportPreview } from './import-preview';
import { RefusalNotice } from './refusal-notice';

interface ImportDialogProps {
  readonly role: KubeletRole;
  readonly table: NodeTable;
  readonly onClose: () => void;
}

export function ImportDialog({ role, table, onClose }: ImportDialogProps): ReactNode {
  const [text, setText] = useState('');
  const [failure, setFailure] = useState<Note>();
  const [isWorking, setWorking] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const settled = useDeferredValue(text);
  const hasText = settled.trim() !== '';
  const query = useQuery(
    'planImport',
    { text: settled, role },
    { enabled: hasText && !isWorking, keepPrevious: true },
  );
  const plan = hasText ? query.data?.value : undefined;
  const refusal =
    failure ?? (hasText ? (query.error ? { message: query.error } : query.data?.refusal) : undefined);
  const count = plan?.rows.filter(({ action }) => action === 'add' || action === 'change').length ?? 0;
  const bad = plan?.rows.filter(({ action }) => action === 'error').length ?? 0;

  function type(typed: string): void {
    setText(typed);
    setFailure(undefined);
  }
  function read(file: File | undefined): void {
    if (!file) return;
    const fail = (message: string): void =>
      setFailure({ message: `${file.name} cannot be read. ${message}` });
    const tooLarge = csvSizeProblem(file.size);
    if (tooLarge) return fail(tooLarge);
    file.arrayBuffer().then(
      (bytes) => type(decodeCsv(new Uint8Array(bytes))),
      (error: unknown) => fail(messageOf(error)),
    );
  }
  function drop(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    read(event.dataTransfer.files[0]);
  }
  async function apply(): Promise<void> {
    setWorking(true);
    const outcome = await runChange('importNodes', { text, role, skipBadRows: true });
    setWorking(false);
    if (!outcome.ok) return setFailure(outcome);
    onClose();
    reportOutcome(outcome);
  }

  const label = count === 0 ? 'Import' : `Import ${countOf(count, 'node')}${bad > 0 ? `, skip ${bad}` : ''}`;
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={count === 0 || !query.isCurrent || settled !== text || isWorking}
        onClick={apply}
      >
        {isWorking ? 'Importing…' : label}
      </Button>
    </>
  );
  const header = [
    'hostname',
    ...table.networks.map(({ name }) => headerOf(name)),
    ...(role === 'compute' ? ['group'] : []),
  ];
  return (
    <Dialog
      title={`Import ${role} nodes`}
      description="A new hostname adds a node, and a known one changes it. No node is removed."
      size="large"
      footer={footer}
      onClose={onClose}
    >
      <Stack onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <Field
          stacked
          label="Table"
          help="Paste cells from a spreadsheet, with their header row, or drop a CSV file here. Only the hostname is needed: a new node’s empty address is the next free one."
        >
          {(tied) => (
            <TextArea
              mono
              rows={6}
              wrap="off"
              placeholder={header.join(',')}
              value={text}
              onChange={(event) => type(event.target.value)}
              {...tied}
            />
          )}
        </Field>
        <Row>
          <Button icon={FileUp} onClick={() => picker.current?.click()}>
            Choose a CSV file…
          </Button>
          <input
            ref={picker}
            hidden
            type="file"
            accept=".csv,.tsv,.txt,text/csv,text/plain"
            onChange={({ target }) => {
              read(target.files?.[0]);
              target.value = '';
            }}
          />
        </Row>
        {refusal && <RefusalNotice refusal={refusal} onFollow={onClose} />}
        {plan && <ImportPreview plan={plan} />}
      </Stack>
    </Dialog>
  );
}
