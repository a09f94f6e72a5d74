import { CircleCheck, CirclePause } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Impact, ImpactGroup } from '../../views/impact/impact';
import type { Effect } from '../../views/impact/node-effects';
import { Button } from '../controls/button';
import { Badge, Notice } from '../controls/notice';
import { EmptyState, ProgressBar } from '../controls/states';
import { VirtualList } from '../controls/virtual-list';
import { countOf, hostnameOf } from '../controls/words';
import type { ImpactJob } from './use-impact';
import frame from './file-diffs.module.css';
import styles from './impact-view.module.css';

interface SomeProps<T> {
  readonly items: readonly T[];
  readonly step: number;
  readonly children: (shown: readonly T[]) => ReactNode;
}

/** The start of a list that may be very long, and more of it on request. */
function Some<T>({ items, step, children }: SomeProps<T>): ReactNode {
  const [count, setCount] = useState(step);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <Button variant="link" className={styles.more} onClick={() => setCount(count * 5)}>
          {countOf(items.length - count, 'more', 'more')}…
        </Button>
      )}
    </>
  );
}

function EffectView({ effect: { kind, subject, lines } }: { readonly effect: Effect }): ReactNode {
  if (lines.length === 0) return <Notice tone={kind === 'fault' ? 'error' : 'info'}>{subject}</Notice>;
  return (
    <div className={styles.effect} role="group" aria-label={subject}>
      <p className={styles.subject}>
        {kind !== 'node' && <Badge tone={kind === 'file' ? 'info' : undefined}>{kind}</Badge>}
        {kind === 'node' ? subject : <code>{subject}</code>}
      </p>
      <Some items={lines} step={20}>
        {(shown) =>
          shown.map((line, index) => (
            <code key={index} className={line.startsWith('+') ? styles.added : styles.removed}>
              {line[0]} {line.slice(1)}
            </code>
          ))
        }
      </Some>
    </div>
  );
}

function summaryOf({ effects }: ImpactGroup): string {
  const count = (kind: Effect['kind']): number => effects.filter((effect) => effect.kind === kind).length;
  const parts = [
    count('fault') > 0 && 'refused by reclass',
    count('file') > 0 && countOf(count('file'), 'rendered file'),
    count('pillar') > 0 && countOf(count('pillar'), 'pillar key'),
  ];
  return parts.filter(Boolean).join(', ') || (effects[0]?.subject ?? '');
}

function Groups({ impact: { groups, isAcrossClusters } }: { readonly impact: Impact }): ReactNode {
  const [chosen, setChosen] = useState(0);
  const nameOf = isAcrossClusters ? String : hostnameOf;
  const titleOf = ({ nodes }: ImpactGroup): string =>
    nodes.length > (isAcrossClusters ? 1 : 3) ? countOf(nodes.length, 'node') : nodes.map(nameOf).join(', ');
  const active = Math.min(chosen, groups.length - 1);
  const group = groups[active];
  if (!group) {
    return (
      <EmptyState icon={CircleCheck} title="No node is affected">
        Every pillar and rendered file stays as it was.
      </EmptyState>
    );
  }
  const choose = (_: ImpactGroup, index: number): void => setChosen(index);
  return (
    <div className={frame.diffs}>
      <div className={frame.files}>
        <VirtualList
          label="Nodes that change alike"
          items={groups}
          active={active}
          rowHeight={44}
          onMove={choose}
          onChoose={choose}
        >
          {(each) => (
            <span className={styles.group}>
              <strong>{titleOf(each)}</strong> <span>{summaryOf(each)}</span>
            </span>
          )}
        </VirtualList>
      </div>
      <div
        key={active}
        className={styles.effects}
        role="group"
        aria-label={`Changes on ${titleOf(group)}`}
        tabIndex={0}
      >
        <p className={styles.nodes}>
          {group.nodes.length > 1 ? 'The same on ' : 'Only on '}
          <Some items={group.nodes} step={12}>
            {(shown) => `${shown.map(nameOf).join(', ')} `}
          </Some>
        </p>
        <Some items={group.effects} step={100}>
          {(shown) => shown.map((effect, index) => <EffectView key={index} effect={effect} />)}
        </Some>
      </div>
    </div>
  );
}

/** What the changed files do to the nodes. */
export function ImpactView({ job: { state, cancel, restart } }: { readonly job: ImpactJob }): ReactNode {
  const again = <Button onClick={restart}>Work it out again</Button>;
  switch (state.status) {
    case 'running':
      return (
        <div className={styles.running} aria-busy>
          <ProgressBar label="Comparing the nodes…" progress={state.progress} onCancel={cancel} />
        </div>
      );
    case 'cancelled':
      return <EmptyState icon={CirclePause} title="Cancelled" actions={again} />;
    case 'failed':
      return (
        <Notice tone="error" actions={again}>
          The effect could not be worked out. {state.error}
        </Notice>
      );
    case 'done':
      return (
        <>
          {state.impact.isApproximate && (
            <Notice>Approximate. Bundled classes stand in for layers that the model lacks.</Notice>
          )}
          <Groups impact={state.impact} />
        </>
      );
  }
}
