/** `findLast` by halving, for a test that holds up to some item and for none after it. */
export function lastIndexWhere<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [-1, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] as T)) low = middle;
    else high = middle;
  }
  return low;
}
