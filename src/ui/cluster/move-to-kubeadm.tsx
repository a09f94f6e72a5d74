import { ArrowRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { flushDrafts } from '../../store/drafts';
import { messageOf } from '../../store/message-of';
import { runJob } from '../../store/run-job';
import { addModel } from '../../store/saving/library';
import type { JobResult } from '../../store/worker/protocol';
import { newWorkspace } from '../../transfer/workspace';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Card } from '../controls/layout';
import { Notice, ToneIcon } from '../controls/notice';
import { Loading } from '../controls/states';
import { countOf } from '../controls/words';
import { navigate } from '../route/route';
import styles from './move-to-kubeadm.module.css';

type Migration = JobResult<'migrate'>;

function Report({ warning, nodes, remarks, findings, leftBehind }: Migration): ReactNode {
  return (
    <div className={styles.report}>
      <Notice tone="warning">{warning}</Notice>
      <h3>Before you deploy its {countOf(nodes, 'node')}</h3>
      <ul>
        {findings.map(({ id, severity, message }) => (
          <li key={id}>
            <ToneIcon tone={severity} /> {message}
          </li>
        ))}
        {remarks.map((remark) => (
          <li key={remark}>
            <ToneIcon tone="info" /> {remark}
          </li>
        ))}
      </ul>
      <h3>Not carried over</h3>
      {[...leftBehind].map(([why, settings]) => (
        <details key={why}>
          <summary>
            {why} <span className={styles.muted}>{countOf(settings.length, 'setting')}</span>
          </summary>
          <ul>
            {settings.map(({ file, line, setting }) => (
              <li key={`${file} ${line} ${setting}`}>
                <code>{setting}</code>
                <span className={styles.muted}>{`${file.split('/').slice(-2).join('/')}:${line}`}</span>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}

function MoveDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [{ migration, error }, setResult] = useState<{ migration?: Migration; error?: string }>({});
  useEffect(() => {
    const job = new AbortController();
    flushDrafts()
      .then(() => runJob('migrate', undefined, { signal: job.signal }))
      .then(
        (made) => setResult({ migration: made }),
        (failure: unknown) => job.signal.aborted || setResult({ error: messageOf(failure) }),
      );
    return () => job.abort();
  }, []);
  async function create({ cluster, files }: Migration): Promise<void> {
    onClose();
    navigate({ page: 'model', modelId: await addModel(`${cluster}-kubeadm`, newWorkspace(files)) });
  }
  return (
    <Dialog
      size="large"
      title="Move to kubeadm"
      description="This model stays as it is. The new one holds this report as MIGRATION.md."
      confirm={{
        children: 'Create the kubeadm model',
        disabled: !migration,
        onClick: () => migration && void create(migration),
      }}
      onClose={onClose}
    >
      {error && <Notice tone="error">{error}</Notice>}
      {migration ? <Report {...migration} /> : !error && <Loading label="Working out the new model…" />}
    </Dialog>
  );
}

export function MoveToKubeadm(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const action = (
    <Button icon={ArrowRight} onClick={() => setOpen(true)}>
      Move to kubeadm…
    </Button>
  );
  return (
    <Card
      title="Today’s Kubernetes"
      description="Makes a kubeadm model of the same machines, and lists what it cannot carry over."
      actions={action}
    >
      {isOpen && <MoveDialog onClose={() => setOpen(false)} />}
    </Card>
  );
}
