import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { cancelCheck, checkAgain, useFindings } from '../../store/findings-store';
import { foreground } from '../../store/worker/clients';
import { Button } from '../controls/button';
import { ToneIcon } from '../controls/notice';
import { ProgressBar } from '../controls/states';
import { countOf } from '../controls/words';
import { showProblems, usePanes } from '../route/panes';
import styles from './problems-bar.module.css';

function Counts(): ReactNode {
  const { findings, hasResult, status } = useFindings();
  if (!hasResult) return <span>{status === 'checking' ? 'Checking…' : 'Not checked'}</span>;
  if (findings.length === 0) {
    return (
      <span>
        <ToneIcon tone="success" /> No problems
      </span>
    );
  }
  return (['error', 'warning'] as const).map((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return (
      count > 0 && (
        <span key={severity}>
          <ToneIcon tone={severity} /> {countOf(count, severity)}
        </span>
      )
    );
  });
}

/** The foot of the window: the count of findings, which opens their panel, and any slow work. */
export function ProblemsBar(): ReactNode {
  const isOpen = usePanes((panes) => panes.problems);
  const { status, progress, error } = useFindings();
  const isSlow = foreground.useIsSlow();
  return (
    <div className={styles.bar}>
      <button
        type="button"
        className={styles.toggle}
        aria-expanded={isOpen}
        data-status={status}
        onClick={() => showProblems(!isOpen)}
      >
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronUp aria-hidden />}
        <strong>Problems</strong> <Counts />
      </button>
      {isSlow && <ProgressBar label="Working…" onCancel={() => foreground.cancel()} />}
      {progress && <ProgressBar label="Checking the nodes…" progress={progress} onCancel={cancelCheck} />}
      {(status === 'cancelled' || status === 'failed') && (
        <>
          <span role="status">{error ? `The check failed: ${error}` : 'The check was cancelled.'}</span>
          <Button size="small" onClick={checkAgain}>
            Check again
          </Button>
        </>
      )}
    </div>
  );
}
