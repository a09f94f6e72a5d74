import { CircleCheck, SearchX, WandSparkles } from 'lucide-react';
import { type ComponentProps, type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react';
import type { Finding, Severity } from '../../findings/finding';
import { useFindings } from '../../store/findings-store';
import { useModelStore } from '../../store/model-store';
import { previewChange, runChange } from '../../store/run-change';
import { Button } from '../controls/button';
import { SearchInput } from '../controls/inputs';
import { Segmented } from '../controls/segmented';
import { EmptyState, Loading } from '../controls/states';
import { reportOutcome, toast } from '../controls/toast';
import { countOf, wordsOf } from '../controls/words';
import { ChangeDialog } from '../review/change-dialog';
import { FindingRows } from './finding-rows';
import styles from './problems.module.css';

type ProposedFix = Pick<ComponentProps<typeof ChangeDialog>, 'title' | 'description' | 'change'>;

function matches(finding: Finding, words: readonly string[]): boolean {
  const text = `${finding.message} ${finding.rule} ${finding.file}`.toLowerCase();
  return words.every(
    (word) => text.includes(word) || finding.nodes.some((node) => node.toLowerCase().includes(word)),
  );
}

function NoFindings(): ReactNode {
  const { hasResult, status } = useFindings();
  if (hasResult) {
    return (
      <EmptyState icon={CircleCheck} title="No problems">
        Every node is checked again as you type.
      </EmptyState>
    );
  }
  return status === 'checking' ? (
    <Loading label="Checking the nodes…" />
  ) : (
    <EmptyState icon={SearchX} title="The model has not been checked" />
  );
}

export default function ProblemsPanel(): ReactNode {
  const findings = useFindings((state) => state.findings);
  const isCurrent = useFindings((state) => state.status === 'checked');
  const readOnly = useModelStore((state) => state.readOnly);
  const [severity, setSeverity] = useState<Severity | 'all'>('all');
  const [filter, setFilter] = useState('');
  const [proposed, setProposed] = useState<ProposedFix>();
  const panel = useRef<HTMLElement>(null);
  const query = useDeferredValue(filter);

  const shown = useMemo(() => {
    const words = wordsOf(query);
    return findings.filter(
      (finding) => (severity === 'all' || finding.severity === severity) && matches(finding, words),
    );
  }, [findings, severity, query]);
  const errors = findings.filter((finding) => finding.severity === 'error').length;
  const safeFixes = findings.filter((finding) => finding.isFixSafe).length;

  function fixOne({ id, fixLabel = 'Fix', message, isFixSafe }: Finding): void {
    const description = isFixSafe ? message : `${message} Check that this change is what you mean.`;
    setProposed({ title: fixLabel, description, change: () => previewChange('applyFix', { id }) });
  }

  function fixSafe(): void {
    const description =
      'These fixes guess nothing and drop nothing. The others wait for your decision. One undo takes them all back.';
    setProposed({
      title: 'Apply the safe fixes',
      description,
      change: () => previewChange('applySafeFixes', undefined),
    });
  }

  // The row that had the focus is about to go.
  const keepFocus = (): void => void setTimeout(() => panel.current?.focus());

  async function silence({ rule, file, line }: Finding): Promise<void> {
    if (!reportOutcome(await runChange('silenceFinding', { rule, file, line }))) return;
    toast(`A comment now silences ${rule} there.`, 'success', { file, line });
    keepFocus();
  }

  function clearFilters(): void {
    setFilter('');
    setSeverity('all');
  }

  return (
    <section ref={panel} className={styles.panel} aria-label="Problems" tabIndex={-1}>
      {findings.length === 0 ? (
        <NoFindings />
      ) : (
        <>
          <div className={styles.toolbar}>
            <Segmented
              label="Severity"
              value={severity}
              onChange={setSeverity}
              choices={[
                { value: 'all', label: `All ${findings.length.toLocaleString('en')}` },
                { value: 'error', label: countOf(errors, 'error') },
                { value: 'warning', label: countOf(findings.length - errors, 'warning') },
              ]}
            />
            <SearchInput
              className={styles.filter}
              aria-label="Filter the problems"
              placeholder="Filter by text, rule, file or node"
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
            {safeFixes > 1 && (
              <Button
                size="small"
                icon={WandSparkles}
                className={styles.fixAll}
                disabled={readOnly}
                onClick={fixSafe}
              >
                Apply {safeFixes.toLocaleString('en')} safe fixes…
              </Button>
            )}
          </div>
          {shown.length > 0 ? (
            <FindingRows
              findings={shown}
              isUnfolded={query.trim() !== ''}
              onFix={readOnly ? undefined : fixOne}
              onSilence={readOnly || !isCurrent ? undefined : (finding) => void silence(finding)}
            />
          ) : (
            <EmptyState
              icon={SearchX}
              title="No problem matches"
              actions={
                <Button size="small" onClick={clearFilters}>
                  Show all
                </Button>
              }
            />
          )}
        </>
      )}
      {proposed && (
        <ChangeDialog
          {...proposed}
          confirmLabel="Apply fix"
          onApplied={keepFocus}
          onClose={() => setProposed(undefined)}
        />
      )}
    </section>
  );
}
