import { type ReactNode, useMemo, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { previewChange } from '../../store/run-change';
import type { Operations } from '../../targets/operations';
import { Button } from '../controls/button';
import { choicesOf, Select } from '../controls/inputs';
import { SideBySide } from '../controls/layout';
import { Notice, ToneIcon } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { Loading } from '../controls/states';
import { useJob } from '../controls/use-job';
import { countOf } from '../controls/words';
import { ChangeDialog } from '../review/change-dialog';
import styles from './operations.module.css';

const mostShown = 50;

function Dropped({ version }: { readonly version: string }): ReactNode {
  const args = useMemo(() => ({ version }), [version]);
  const { state } = useJob('findingsAtVersion', args);
  if (state.status === 'failed') return <Notice tone="error">{state.error}</Notice>;
  if (state.status !== 'done') return <Loading label={`Checking the model against ${version}…`} />;
  const findings = state.result;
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
          choices={[{ value: '', label: 'Next version…' }, ...choicesOf(next)]}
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
