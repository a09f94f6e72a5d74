/** Whether a pillar path, joined by `:`, is another one or lies under it. */
export function isKeyWithin(key: string, parent: string): boolean {
  return `${key}:`.startsWith(`${parent}:`);
}
