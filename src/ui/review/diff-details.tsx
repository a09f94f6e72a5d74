import { type ReactNode, useState } from 'react';
import type { Effect } from '../../targets/effects';
import type { Changes, ShownChange } from '../../views/diff/model-diff';
import { Button } from '../controls/button';
import { Badge, type Tone, ToneList } from '../controls/notice';
import { countOf, hostnameOf } from '../controls/words';
import { TextActions } from '../editor/text-actions';
import styles from './diff-view.module.css';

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

export function toneOf(effect: Effect | undefined): Tone {
  return effect?.level === 'refused' ? 'error' : effect?.level === 'caution' ? 'warning' : 'info';
}

const lineStyles: Record<string, string | undefined> = {
  '+': styles.added,
  '-': styles.removed,
  '@': styles.gap,
};

function ChangeView({
  change: { kind, subject, status, lines },
}: {
  readonly change: ShownChange;
}): ReactNode {
  return (
    <div className={styles.change} role="group" aria-label={subject}>
      <p className={styles.subject}>
        <Badge tone={kind === 'file' ? 'info' : undefined}>
          {status === 'changed' ? kind : `${kind} ${status}`}
        </Badge>
        <code>{subject}</code>
      </p>
      <Some items={kind === 'file' ? lines.slice(1) : lines} step={20}>
        {(shown) =>
          shown.map((line, index) => (
            <code key={index} className={lineStyles[line.charAt(0)] ?? styles.same}>
              {line.startsWith('@') ? '⋯' : `${line[0]} ${line.slice(1)}`}
            </code>
          ))
        }
      </Some>
    </div>
  );
}

export function NodeNames({
  nodes,
  isSample,
}: {
  readonly nodes: readonly string[];
  readonly isSample: boolean;
}): ReactNode {
  const [first = ''] = nodes;
  return (
    <p className={styles.nodes}>
      {nodes.length > 1 ? 'On ' : 'Only on '}
      <Some items={nodes} step={12}>
        {(shown) => shown.map(hostnameOf).join(', ') + (shown.length < nodes.length ? ', ' : '.')}
      </Some>
      {nodes.length > 1 &&
        isSample &&
        ` Shown as on ${hostnameOf(first)}; the others differ at most in their own names and addresses.`}
    </p>
  );
}

/** The effects in words, then the children, then each changed file and setting. */
export function ChangesView({
  effects,
  changes,
  children,
}: Changes & { readonly children?: ReactNode }): ReactNode {
  return (
    <>
      <ToneList
        label="Effects"
        items={effects.map((effect) => ({ tone: toneOf(effect), text: effect.text }))}
      />
      {children}
      <Some items={changes} step={100}>
        {(shown) => shown.map((change, index) => <ChangeView key={index} change={change} />)}
      </Some>
    </>
  );
}

export function Commands({ lines }: { readonly lines: readonly string[] }): ReactNode {
  return (
    <div className={styles.change}>
      <div className={styles.subject}>
        <span className={styles.advice}>Run these in turn, and stop at the first that fails.</span>
        <TextActions
          path="apply.sh"
          hasSecrets={false}
          read={() => Promise.resolve(`${lines.join('\n')}\n`)}
        />
      </div>
      {lines.map((line, index) => (
        <code key={index} className={line.startsWith('#') ? styles.gap : styles.command}>
          {line}
        </code>
      ))}
    </div>
  );
}
