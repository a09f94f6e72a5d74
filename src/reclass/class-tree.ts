import type { Place } from './files';
import type { Branch } from './include-class';
import type { Inventory } from './inventory';
import { placeOfSite } from './problem';
import type { ResolvedNode } from './resolved-node';

/** Plain data, which can cross to the page. */
export interface ClassTreeEntry {
  /** Absolute, and with its references resolved. */
  readonly name: string;
  readonly file: string | undefined;
  /** The line that lists it. */
  readonly listedAt: Place;
  /** A class is merged where it is first reached; a `repeated` one has no effect and no children. */
  readonly status: Branch['status'];
  readonly children: readonly ClassTreeEntry[];
}

/** The classes that a node lists, each with those that it includes. Children are merged before their parent. */
export function classTree(inventory: Inventory, node: ResolvedNode): ClassTreeEntry[] {
  const entryOf = ({ name, status, site, children }: Branch): ClassTreeEntry => {
    return {
      name,
      file: inventory.classFile(name),
      listedAt: placeOfSite(site),
      status,
      children: children.map(entryOf),
    };
  };
  return inventory.inspect(node).chain.branches.map(entryOf);
}
