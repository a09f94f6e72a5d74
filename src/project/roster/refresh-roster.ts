import { sameValue } from '../../yaml/python';
import { readMaster } from '../storage/salt-master';
import { fileListing, type ListedNode, madeUpListings, roleFinder } from './listings';
import { type Ground, inventoryOf, type Roster } from './roster';

/** Whether the two would be listed alike: they may differ in their parameters. */
function isSameNode(a: ListedNode, b: ListedNode | undefined): boolean {
  return (
    a === b ||
    (a.file === b?.file &&
      a.source === b.source &&
      a.content.hostname === b.content.hostname &&
      sameValue(a.content.classes, b.content.classes))
  );
}

/**
 * The roster after an edit that leaves each node's name, classes and role alone, as nearly all do; otherwise
 * undefined. The model must have the same paths and layers as the previous one.
 */
export function refreshRoster(previous: Roster, ground: Ground): Roster | undefined {
  const { cluster, target } = previous;
  const { model } = ground;
  if (model.cluster !== previous.model.cluster || ground.targetOf(cluster) !== target) return undefined;
  const changed = new Map<string, ListedNode>();
  for (const known of previous.listings.values()) {
    const listing = known.source === 'file' ? fileListing(model, known.name, known.file, known) : known;
    if (listing === known) continue;
    if (!isSameNode(known, listing) || !listing) return undefined;
    changed.set(listing.name, listing);
  }

  let { listings, onFile, madeUp } = previous;
  const { saltOptions } = previous.inventory;
  let inventory = inventoryOf(ground, madeUp, previous.inventory, saltOptions);
  // Links and reclass's settings also decide which files are nodes.
  if (inventory.nodeNames !== previous.inventory.nodeNames) return undefined;
  const masterOnFile = previous.master?.madeUp ? undefined : previous.master?.name;
  const master = readMaster(inventory, target, cluster, masterOnFile, previous.master);
  if (master?.options !== saltOptions) return undefined;
  if (changed.size > 0 || master !== previous.master) {
    if (changed.size > 0)
      onFile = { ...onFile, own: onFile.own.map((each) => changed.get(each.name) ?? each) };
    madeUp = madeUpListings(cluster, master, onFile, listings);
    if (madeUp.length !== previous.madeUp.length) return undefined;
    let hasNewText = false;
    for (const [index, listing] of madeUp.entries()) {
      const known = previous.madeUp[index];
      if (!isSameNode(listing, known)) return undefined;
      if (listing !== known) changed.set(listing.name, listing);
      hasNewText ||= listing.text !== known?.text;
    }
    if (hasNewText) inventory = inventoryOf(ground, madeUp, inventory, saltOptions);
    const latest = (listings = new Map(listings));
    for (const [name, listing] of changed) latest.set(name, listing);
  }

  const roleOf = roleFinder((name) => target.readNode(inventory.resolve(name).parameters).role);
  for (const name of previous.judgedByPillar) {
    if (roleOf(name, listings.get(name)?.content.classes ?? []) !== previous.byName.get(name)?.role)
      return undefined;
  }
  return { ...previous, model, inventory, master, listings, onFile, madeUp };
}
