import { type ReactNode, useEffect, useState } from 'react';
import type { Finding } from '../../findings/finding';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import { previewChange } from '../../store/run-change';
import { runJob } from '../../store/run-job';
import type { Operations } from '../../targets/operations';
import { Button } from '../controls/button';
import { Select } from '../controls/inputs';
import { SideBySide } from '../controls/layout';
import { Notice, ToneIcon } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { Loading } from '../controls/states';
import { countOf } from '../controls/words';
import { ChangeDialog } from '../review/change-dialog';
import styles from './operations.module.css';

const mostShown = 50;

function Dropped({ version }: { readonly version: string }): ReactNode {
  const [{ findings, error }, setAnswer] = useState<{ findings?: Finding[]; error?: string }>({});
  useEffect(() => {
    const job = new AbortController();
    const { signal } = job;
    runJob('findingsAtVersion', { version }, { signal }).then(
      (findings) => signal.aborted || setAnswer({ findings }),
      (error: unknown) => signal.aborted || setAnswer({ error: messageOf(error) }),
    );
    return () => job.abort();
  }, [version]);

  if (error) return <Notice tone="error">{error}</Notice>;
  if (!findings) return <Loading label={`Checking the model against ${version}…`} />;
  if (findings.length === 0)
    return (
      <Notice tone="success">{version} drops none of the model’s fields, flags and feature gates.</Notice>
    );
  return (
    <ul className={styles.dropped} aria-label={`What ${version} drops`}>
      {findings.slice(0, mostShown).map((finding) => (
        <li key={finding.id}>
          <ToneIcon tone={finding.severity} />
          <span>
            {finding.message}
            <small>{finding.fixLabel ? `Fix: ${finding.fixLabel}` : 'Mend this one by hand.'}</small>
          </span>
          <PlaceLink place={finding} />
        </li>
      ))}
      {findings.length > mostShown && <li>and {countOf(findings.length - mostShown, 'more', 'more')}</li>}
    </ul>
  );
}

/** What the next version would drop, before the model is moved to it. */
export function NextVersion({ current, next }: ReturnType<Operations['versions']>): ReactNode {
  const readOnly = useModelStore((state) => state.readOnly);
  const revision = useModelStore((state) => state.revision);
  const [version, setVersion] = useState('');
  const [isReviewing, setReviewing] = useState(false);
  if (next.length === 0) return <p>The model has {current}, and the editor knows no later version.</p>;
  return (
    <>
      <SideBySide>
        The model has {current}.
        <Select
          aria-label="Next version"
          className={styles.versions}
          value={version}
          choices={[{ value: '', label: 'Next version…' }, ...next.map((value) => ({ value, label: value }))]}
          onChange={(event) => setVersion(event.target.value)}
        />
        {version && (
          <Button variant="primary" disabled={readOnly} onClick={() => setReviewing(true)}>
            Review the move to {version}
          </Button>
        )}
      </SideBySide>
      {version && <Dropped key={`${version} ${revision}`} version={version} />}
      {isReviewing && (
        <ChangeDialog
          title={`Move the model to Kubernetes ${version}`}
          confirmLabel="Move"
          change={() => previewChange('moveToVersion', { version })}
          onClose={() => setReviewing(false)}
        />
      )}
    </>
  );
}
