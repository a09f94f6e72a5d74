import { ArrowRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { addModel } from '../../store/saving/library';
import type { JobResult } from '../../store/worker/protocol';
import { newWorkspace } from '../../transfer/workspace';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Card } from '../controls/layout';
import { Notice, ToneList } from '../controls/notice';
import { Loading } from '../controls/states';
import { useJob } from '../controls/use-job';
import { countOf } from '../controls/words';
import { navigate } from '../route/route';
import styles from './move-to-kubeadm.module.css';

type Migration = JobResult<'migrate'>;

function Report({ warning, nodes, remarks, findings, leftBehind }: Migration): ReactNode {
  return (
    <div className={styles.report}>
      <Notice tone="warning">{warning}</Notice>
      <h3>Before you deploy its {countOf(nodes, 'node')}</h3>
      <ToneList
        items={[
          ...findings.map(({ severity, message }) => ({ tone: severity, text: message })),
          ...remarks.map((text) => ({ tone: 'info' as const, text })),
        ]}
      />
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
  const { state } = useJob('migrate', undefined);
  const migration = state.status === 'done' ? state.result : undefined;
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
      {state.status === 'running' && <Loading label="Working out the new model…" />}
      {state.status === 'failed' && <Notice tone="error">{state.error}</Notice>}
      {migration && <Report {...migration} />}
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
