import { defaultRangeExtractor } from '@tanstack/react-virtual';
import { type ComponentProps, type ReactNode, useCallback, useRef } from 'react';
import { classNames } from '../controls/class-names';
import { useVirtualRows } from '../controls/use-virtual-rows';
import styles from './table.module.css';

interface VirtualTableProps<T> {
  readonly label: string;
  /** As for `grid-template-columns`. */
  readonly columns: string;
  readonly header: ReactNode;
  readonly rows: readonly T[];
  readonly keyOf: (row: T) => string | number;
  readonly rowProps?: (row: T) => ComponentProps<'div'>;
  /** This row and its neighbours stay in the page however far it scrolls, so that the focus does. The table opens at it. */
  readonly activeIndex?: number;

  readonly className?: string;
  readonly children: (row: T, index: number) => ReactNode;
}

const rowHeight = 33;

/** A table of any length, of which only the rows in view are in the page. */
export function VirtualTable<T>(props: VirtualTableProps<T>): ReactNode {
  const { label, columns, header, rows, keyOf, rowProps, activeIndex, className, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { rows: inView, height } = useVirtualRows(scroller, rows, rowHeight, {
    initialOffset: Math.max(0, (activeIndex ?? 0) - 3) * rowHeight,
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) => {
        const near = activeIndex === undefined ? [] : [activeIndex - 1, activeIndex, activeIndex + 1];
        const kept = near.filter((index) => index >= 0 && index < range.count);
        return [...new Set([...defaultRangeExtractor(range), ...kept])].sort((a, b) => a - b);
      },
      [activeIndex],
    ),
  });

  return (
    <div
      ref={scroller}
      className={classNames(styles.table, className)}
      role="table"
      aria-label={label}
      aria-rowcount={rows.length + 1}
    >
      <div role="rowgroup" className={styles.head}>
        <div role="row" aria-rowindex={1} className={styles.row} style={{ gridTemplateColumns: columns }}>
          {header}
        </div>
      </div>
      <div role="rowgroup" className={styles.body} style={{ height }}>
        {inView.map(({ item, index, top, measured }) => (
          <div
            key={keyOf(item)}
            role="row"
            aria-rowindex={index + 2}
            className={styles.row}
            style={{ gridTemplateColumns: columns, top }}
            {...measured}
            {...rowProps?.(item)}
          >
            {children(item, index)}
          </div>
        ))}
      </div>
    </div>
  );
}
