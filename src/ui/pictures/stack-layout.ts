import type { StackPart } from '../../views/topology/interface-stack';

export interface PlacedPart {
  readonly part: StackPart;
  /** 0 for what rests on nothing. */
  readonly tier: number;
  /** In rows, with halves. Parts of one tier are at least a row apart. */
  readonly row: number;
  readonly below: readonly PlacedPart[];
}

/** Puts each part a tier after what it rests on, and level with it as far as there is room. */
export function placeParts(parts: readonly StackPart[]): PlacedPart[] {
  const depthOf = (part: StackPart, seen: readonly StackPart[]): number => {
    const carriers = parts.filter((other) => part.restsOn.includes(other.name) && !seen.includes(other));
    // Real stacks are four deep; the limit keeps a tangle of loops from taking long.
    if (seen.length > 5) return 0;
    return Math.max(0, ...carriers.map((other) => 1 + depthOf(other, [...seen, other])));
  };
  const tiers = new Map(parts.map((part) => [part, depthOf(part, [part])]));
  // Keeps the members of a bond or bridge together.
  const carriedBy = (part: StackPart): number => {
    const index = parts.findIndex(({ restsOn }) => restsOn.includes(part.name));
    return index < 0 ? parts.indexOf(part) : index;
  };

  const placed: PlacedPart[] = [];
  for (const tier of [...new Set(tiers.values())].sort((a, b) => a - b)) {
    const wishes = parts
      .filter((part) => tiers.get(part) === tier)
      .sort((a, b) => (tier === 0 ? carriedBy(a) - carriedBy(b) : 0))
      .map((part, index) => {
        const below = placed.filter((other) => part.restsOn.includes(other.part.name));
        const level = below.length > 0 ? below.reduce((sum, { row }) => sum + row, 0) / below.length : index;
        return { part, below, level };
      })
      .sort((a, b) => a.level - b.level);
    let next = -Infinity;
    for (const { part, below, level } of wishes) {
      const siblings = wishes.filter((other) => other.level === level).length;
      const row = Math.max(next, level - (siblings - 1) / 2);
      placed.push({ part, tier, row, below });
      next = row + 1;
    }
  }
  return placed;
}
