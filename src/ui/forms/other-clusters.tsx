import { type ReactNode, useEffect, useId } from 'react';
import { create } from 'zustand';
import type { FieldView } from '../../edit/fields/form-view';
import { flushDrafts } from '../../store/drafts';
import { useQuery } from '../../store/use-query';
import type { FormAddress } from '../../store/worker/forms';
import { Button } from '../controls/button';
import { MenuButton } from '../controls/menu';
import { makeChange } from '../controls/toast';
import { countOf } from '../controls/words';
import { Remark } from './remark';
import styles from './forms.module.css';

const none: readonly string[] = [];

/** The clusters that the form on screen changes beside the one shown. */
export const useOtherClusters = create<readonly string[]>(() => none);

function choose(clusters: readonly string[]): void {
  // What is typed already was meant for the clusters chosen until now.
  void flushDrafts();
  useOtherClusters.setState(clusters, true);
}

const named = (clusters: readonly string[]): string =>
  clusters.length > 3 ? countOf(clusters.length, 'cluster') : clusters.join(', ');

/** The choice ends with the screen, so that no later edit reaches further than the user sees. */
export function OtherClustersPicker(): ReactNode {
  const id = useId();
  const chosen = useOtherClusters();
  const { data } = useQuery('outline', undefined, { keepPrevious: true });
  const others = data?.clusters.filter((name) => name !== data.cluster) ?? none;
  const identity = others.join('/');
  useEffect(() => () => useOtherClusters.setState(none, true), [identity]);
  if (others.length === 0) return null;
  const hasAll = chosen.length === others.length;
  const items = [
    { label: 'All other clusters', isChecked: hasAll, onSelect: () => choose(hasAll ? none : others) },
    ...others.map((name) => ({
      label: name,
      isChecked: chosen.includes(name),
      onSelect: () => choose(others.filter((each) => chosen.includes(each) !== (each === name))),
    })),
  ];

  return (
    <div className={styles.scope}>
      <span id={id}>Also change</span>
      <MenuButton
        items={items}
        align="start"
        aria-describedby={id}
        variant={chosen.length > 0 ? 'primary' : 'secondary'}
      >
        {named(chosen) || 'No other cluster'}
      </MenuButton>
    </div>
  );
}

interface DifferenceProps {
  readonly field: FieldView;
  readonly address: FormAddress;
  /** Those that hold another value. */
  readonly clusters: readonly string[];
}

export function ClusterDifference({
  field: { id, label, value },
  address,
  clusters,
}: DifferenceProps): ReactNode {
  return (
    <Remark tone="info">
      Differs in {named(clusters)}.{' '}
      <Button
        variant="link"
        aria-label={`Copy ${label} there`}
        onClick={() => makeChange('setField', { ...address, id, value, alsoIn: clusters, isCopy: true })}
      >
        Copy it there
      </Button>
    </Remark>
  );
}
