import { Building2, ChevronDown, Download, FileDiff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Finding } from '../../checks/finding';
import { settledFindings, useFindings } from '../../store/findings-store';
import { useModelStore } from '../../store/model-store';
import { flushDraftsInTime, withinTime } from '../../store/saving/time-limit';
import { Button, IconButton } from '../controls/button';
import { countOf } from '../controls/count-of';
import { ConfirmDialog } from '../controls/dialog';
import { Menu } from '../controls/menu';
import { ToneIcon } from '../controls/notice';
import { Spinner } from '../controls/states';
import styles from './download-button.module.css';
import { downloadPatch, downloadZip } from './downloads';

interface Question {
  readonly errors: readonly Finding[];
  readonly download: () => Promise<void>;
}

const mostErrorsShown = 3;
const checkMs = 8000;

async function currentErrors(): Promise<Finding[]> {
  await flushDraftsInTime();
  const findings = (await withinTime(checkMs, settledFindings())) ?? useFindings.getState().findings;
  return findings.filter(({ severity }) => severity === 'error');
}

function Confirmation({ errors, download, onClose }: Question & { onClose: () => void }): ReactNode {
  return (
    <ConfirmDialog
      title={`The model has ${countOf(errors.length, 'error')}`}
      description="As it is, it will not resolve, compile or start."
      confirmLabel="Download anyway"
      onConfirm={() => void download()}
      onClose={onClose}
    >
      <ul className={styles.errors}>
        {errors.slice(0, mostErrorsShown).map(({ message }, index) => (
          <li key={index}>
            <ToneIcon tone="error" /> {message}
          </li>
        ))}
      </ul>
      {errors.length > mostErrorsShown && <p>The Problems panel lists them all.</p>}
    </ConfirmDialog>
  );
}

export function DownloadButton(): ReactNode {
  const isNew = useModelStore((state) => state.workspace?.origin === 'new');
  const [isBusy, setBusy] = useState(false);
  const [question, setQuestion] = useState<Question>();

  async function request(download: () => Promise<void>): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    const errors = await currentErrors();
    if (errors.length > 0) setQuestion({ errors, download });
    else await download();
    setBusy(false);
  }

  const items = [
    {
      label: 'Zip for an existing MCP site',
      description: 'Without classes/system and classes/service',
      icon: Building2,
      onSelect: () => void request(() => downloadZip('site')),
    },
    {
      label: 'Patch for git apply',
      description: `What has changed since the model was ${isNew ? 'created' : 'opened'}`,
      icon: FileDiff,
      onSelect: () => void request(downloadPatch),
    },
  ];
  return (
    <div className={styles.split}>
      <Button variant="primary" onClick={() => void request(() => downloadZip())}>
        {isBusy ? <Spinner /> : <Download aria-hidden />} Download zip
      </Button>
      <Menu
        trigger={<IconButton variant="primary" icon={ChevronDown} label="Other downloads" />}
        items={items}
      />
      {question && <Confirmation {...question} onClose={() => setQuestion(undefined)} />}
    </div>
  );
}
