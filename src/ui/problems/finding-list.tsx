import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef, useState } from 'react';
import type { Finding } from '../../findings/finding';
import { type FindingActions, FindingRow } from './finding-row';
import styles from './problems.module.css';

export function FindingList({
  findings,
  ...actions
}: FindingActions & { readonly findings: readonly Finding[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [openId, setOpenId] = useState<string>();
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised
  const virtualizer = useVirtualizer({
    count: findings.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => findings[index]?.id ?? index,
    estimateSize: () => 37,
    overscan: 12,
  });

  return (
    <div ref={scroller} className={styles.scroller}>
      <ul className={styles.list} style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, key, start }) => {
          const finding = findings[index];
          return (
            finding && (
              <li
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                aria-posinset={index + 1}
                aria-setsize={findings.length}
                style={{ transform: `translateY(${start}px)` }}
              >
                <FindingRow
                  finding={finding}
                  isOpen={finding.id === openId}
                  onToggle={() => setOpenId(finding.id === openId ? undefined : finding.id)}
                  {...actions}
                />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
