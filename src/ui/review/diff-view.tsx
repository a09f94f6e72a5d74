import { CircleCheck, CirclePause } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ClusterDiff, ModelDiff, NodeGroup } from '../../views/diff/model-diff';
import { Button } from '../controls/button';
import { Notice, type Tone, ToneIcon } from '../controls/notice';
import { EmptyState, ProgressBar } from '../controls/states';
import type { BackgroundJob } from '../controls/use-job';
import { VirtualList } from '../controls/virtual-list';
import { capitalised, countOf, hostnameOf } from '../controls/words';
import { ChangesView, Commands, NodeNames, toneOf } from './diff-details';
import styles from './diff-view.module.css';
import frame from './file-diffs.module.css';

/** A row of the list, and what it opens. */
interface Part {
  readonly title: string;
  readonly summary: string;
  readonly tone: Tone;
  readonly details: ReactNode;
}

function groupPart(group: NodeGroup): Part {
  const { status, nodes, effects } = group;
  const names = nodes.length > 3 ? countOf(nodes.length, 'node') : nodes.map(hostnameOf).join(', ');
  const changes = status === 'removed' ? [] : group.changes;
  return {
    title: status === 'changed' ? names : `${capitalised(status)}: ${names}`,
    summary: effects[0]?.text ?? '',
    tone: toneOf(effects[0]),
    details: (
      <ChangesView effects={effects} changes={changes}>
        <NodeNames nodes={nodes} isSample={changes.length > 0} />
      </ChangesView>
    ),
  };
}

function partsOf({ effects, changes, groups, commands }: ClusterDiff): Part[] {
  const whole: Part = {
    title: 'The whole cluster',
    summary: effects[0]?.text ?? '',
    tone: toneOf(effects[0]),
    details: <ChangesView effects={effects} changes={changes} />,
  };
  const applying: Part = {
    title: 'To apply it',
    summary: countOf(commands.filter((line) => !line.startsWith('#')).length, 'command'),
    tone: 'success',
    details: <Commands lines={commands} />,
  };
  return [
    ...(effects.length > 0 ? [whole] : []),
    ...groups.map(groupPart),
    ...(commands.length > 0 ? [applying] : []),
  ];
}

function Parts({ diff: { clusters, hasManyClusters } }: { readonly diff: ModelDiff }): ReactNode {
  const [chosen, setChosen] = useState(0);
  const parts = clusters.flatMap((cluster) =>
    partsOf(cluster).map((part) =>
      hasManyClusters ? { ...part, title: `${cluster.name} · ${part.title}` } : part,
    ),
  );
  const active = Math.min(chosen, parts.length - 1);
  const part = parts[active];
  if (!part) {
    return (
      <EmptyState icon={CircleCheck} title="No node changes">
        Every node gets the same files and settings as before.
      </EmptyState>
    );
  }
  const choose = (_: Part, index: number): void => setChosen(index);
  return (
    <div className={frame.diffs}>
      <div className={frame.files}>
        <VirtualList
          label="What changes"
          items={parts}
          active={active}
          rowHeight={44}
          onMove={choose}
          onChoose={choose}
        >
          {({ title, summary, tone }) => (
            <>
              <ToneIcon tone={tone} />
              <span className={styles.group}>
                <strong>{title}</strong> <span>{summary}</span>
              </span>
            </>
          )}
        </VirtualList>
      </div>
      <div key={active} className={styles.details} role="group" aria-label={part.title} tabIndex={0}>
        {part.details}
      </div>
    </div>
  );
}

/** What the changed files do to the nodes. */
export function NodeEffects({
  job: { state, cancel, restart },
}: {
  readonly job: BackgroundJob<ModelDiff>;
}): ReactNode {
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
          {state.result.isApproximate && (
            <Notice>Approximate. Bundled classes stand in for layers that the model lacks.</Notice>
          )}
          <Parts diff={state.result} />
        </>
      );
  }
}
