import { type ReactVirtualizerOptions, useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import type { RefObject } from 'react';

type Options = Partial<ReactVirtualizerOptions<HTMLDivElement, HTMLElement>>;

interface VirtualRows<T> {
  /** Those in view, each with the props that let it be measured. */
  readonly rows: readonly { item: T; index: number; top: number; measured: object }[];
  readonly height: number;
  readonly virtualizer: Virtualizer<HTMLDivElement, HTMLElement>;
}

/** Keeps only the rows in view in the page, however many there are. */
export function useVirtualRows<T>(
  scroller: RefObject<HTMLDivElement | null>,
  items: readonly T[],
  rowHeight: number,
  options?: Options,
): VirtualRows<T> {
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing from it is memoised
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    ...options,
  });
  const rows = virtualizer.getVirtualItems().map(({ index, start }) => ({
    item: items[index] as T,
    index,
    top: start,
    measured: { ref: virtualizer.measureElement, 'data-index': index },
  }));
  return { rows, height: virtualizer.getTotalSize(), virtualizer };
}
