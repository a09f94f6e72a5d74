import { type HTMLAttributes, type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { classNames } from './class-names';
import { useVirtualRows } from './use-virtual-rows';
import styles from './virtual-list.module.css';

interface VirtualListProps<T> {
  readonly label: string;
  readonly role?: 'listbox' | 'tree';
  readonly items: readonly T[];
  /** The index of the highlighted row, or -1. */
  readonly active: number;
  readonly rowHeight?: number;
  /** The arrow keys moved to a row. */
  readonly onMove: (item: T, index: number) => void;
  /** A row was clicked, or Enter was pressed on it. */
  readonly onChoose: (item: T, index: number) => void;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
  readonly rowProps?: (item: T) => HTMLAttributes<HTMLDivElement>;
  readonly children: (item: T) => ReactNode;
}

const keySteps: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 12,
  PageUp: -12,
  End: Infinity,
  Home: -Infinity,
};

/** A list of any length that is one stop for the Tab key. It fills its parent. */
export function VirtualList<T>(props: VirtualListProps<T>): ReactNode {
  const { label, role = 'listbox', items, active, rowHeight = 26, onMove, onChoose, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { rows, height, virtualizer } = useVirtualRows(scroller, items, rowHeight, {
    paddingStart: 4,
    paddingEnd: 4,
  });

  useEffect(() => {
    if (active >= 0) virtualizer.scrollToIndex(active);
  }, [active, virtualizer]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = keySteps[event.key];
    const isChoice = event.key === 'Enter' || event.key === ' ';
    if (step === undefined && !isChoice) return props.onKeyDown?.(event);
    event.preventDefault();
    const index = Math.max(0, Math.min(items.length - 1, active + (step ?? 0)));
    const item = items[index];
    if (item !== undefined) (isChoice ? onChoose : onMove)(item, index);
  }

  return (
    <div
      ref={scroller}
      className={styles.list}
      role={role}
      aria-label={label}
      aria-activedescendant={rows.some(({ index }) => index === active) ? `${id}-${active}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className={styles.rows} style={{ height }}>
        {rows.map(({ item, index, top, measured }) => {
          const { className, style, ...rest } = props.rowProps?.(item) ?? {};
          return (
            <div
              key={index}
              {...measured}
              id={`${id}-${index}`}
              role={role === 'tree' ? 'treeitem' : 'option'}
              aria-selected={index === active}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              className={classNames(styles.row, className)}
              style={{ top, minHeight: rowHeight, ...style }}
              onClick={() => onChoose(item, index)}
              {...rest}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
