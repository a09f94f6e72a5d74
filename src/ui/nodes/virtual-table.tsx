import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type ReactNode, useCallback, useRef } from 'react';
import { classNames } from '../controls/class-names';
import styles from './table.module.css';

interface VirtualTableProps<T> {
  readonly label: string;
  /** As for `grid-template-columns`. */
  readonly columns: string;
  readonly header: ReactNode;
  readonly rows: readonly T[];
  readonly keyOf: (row: T) => string | number;
  readonly rowProps?: (row: T, index: number) => ComponentProps<'div'>;
  /** This row and its neighbours stay in the page however far it scrolls, so that the focus does. */
  readonly activeIndex?: number;
  /** The row to scroll to when the table first shows. */
  readonly firstShown?: number;
  /** For a table with nothing in it to focus, which the keyboard could not scroll otherwise. */
  readonly isFocusable?: boolean;
  readonly className?: string;
  readonly children: (row: T, index: number) => ReactNode;
}

const rowHeight = 33;

/** A table of any length, of which only the rows in view are in the page. */
export function VirtualTable<T>(props: VirtualTableProps<T>): ReactNode {
  const { label, columns, header, rows, keyOf, rowProps, activeIndex, isFocusable, className, children } =
    props;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing from it is memoised
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    initialOffset: Math.max(0, (props.firstShown ?? 0) - 3) * rowHeight,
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
      tabIndex={isFocusable ? 0 : undefined}
    >
      <div role="rowgroup" className={styles.head}>
        <div role="row" aria-rowindex={1} className={styles.row} style={{ gridTemplateColumns: columns }}>
          {header}
        </div>
      </div>
      <div role="rowgroup" className={styles.body} style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index] as T;
          return (
            <div
              key={keyOf(row)}
              ref={virtualizer.measureElement}
              role="row"
              aria-rowindex={index + 2}
              data-index={index}
              className={styles.row}
              style={{ gridTemplateColumns: columns, top: start }}
              {...rowProps?.(row, index)}
            >
              {children(row, index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
