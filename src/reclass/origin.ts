import type { Path, Value } from '../yaml/value';
import { type Contribution, contributionsTo, referredPath } from './contributions';
import type { Place } from './files';
import type { Inventory } from './inventory';
import { noFile, placeOfSite, sourcePathOf } from './problem';
import type { ResolvedNode } from './resolved-node';

export interface Origin extends Place {
  /** The path in the file, from `parameters`, with `~` and `=` as written. */
  readonly sourcePath: Path;
  /** The parameter that is set there. Under a parent given by reference, it lies under the reference's target. */
  readonly pillarPath: Path;
  readonly raw: Value;
}

/**
 * The place that gives a path its value, and then, while that value is one reference, the place that gives
 * the reference its own. For a mapping or a list that is the last file to add to it. Empty where no file
 * sets the path.
 */
export function originChain(inventory: Inventory, node: ResolvedNode, path: Path): Origin[] {
  const { evaluation } = inventory.inspect(node);
  const chain: Origin[] = [];
  const seen = new Set<unknown>();
  for (let next: Path | undefined = path; next;) {
    const winner: Contribution | undefined = contributionsTo(evaluation, next).findLast(
      ({ isLive }) => isLive,
    );
    if (!winner || winner.tree.site.file === noFile || seen.has(winner.tree)) break;
    seen.add(winner.tree);
    chain.push(originAt(winner));
    next = referredPath(evaluation, winner.tree);
  }
  return chain;
}

export function originAt({ tree: { site }, path }: Pick<Contribution, 'tree' | 'path'>): Origin {
  return { ...placeOfSite(site), sourcePath: sourcePathOf(site), pillarPath: path, raw: site.raw };
}
