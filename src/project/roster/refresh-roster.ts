import { sameValue } from '../../yaml/python';
import { readMaster } from '../storage/salt-master';
import { fileMember, madeUpMembers, type Member, roleFinder } from './members';
import { type Ground, inventoryOf, type Roster } from './roster';

/** Whether the two would be listed alike: they may differ in their parameters. */
function isSameNode(a: Member, b: Member | undefined): boolean {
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
  const changed = new Map<string, Member>();
  for (const known of previous.members.values()) {
    const member = known.source === 'file' ? fileMember(model, known.name, known.file, known) : known;
    if (member === known) continue;
    if (!isSameNode(known, member) || !member) return undefined;
    changed.set(member.name, member);
  }

  let { members, onFile, madeUp } = previous;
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
    madeUp = madeUpMembers(cluster, master, onFile, members);
    if (madeUp.length !== previous.madeUp.length) return undefined;
    let hasNewText = false;
    for (const [index, member] of madeUp.entries()) {
      const known = previous.madeUp[index];
      if (!isSameNode(member, known)) return undefined;
      if (member !== known) changed.set(member.name, member);
      hasNewText ||= member.text !== known?.text;
    }
    if (hasNewText) inventory = inventoryOf(ground, madeUp, inventory, saltOptions);
    const latest = (members = new Map(members));
    for (const [name, member] of changed) latest.set(name, member);
  }

  const roleOf = roleFinder((name) => target.readNode(inventory.resolve(name).parameters).role);
  for (const name of previous.judgedByPillar) {
    if (roleOf(name, members.get(name)?.content.classes ?? []) !== previous.byName.get(name)?.role)
      return undefined;
  }
  return { ...previous, model, inventory, master, members, onFile, madeUp };
}
