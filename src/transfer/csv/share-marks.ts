import type { Draft } from '../../edit/draft';
import { namesOrCount } from '../../edit/names';
import { groupMarks, markKinds, type Marks } from '../../edit/traits/node-traits';
import type { EditableProject } from '../../edit/target';
import { groupBy } from '../../spec/group-by';
import type { PlannedRow } from './plan-import';

const inWords = ({ labels, taints }: Marks): string => [...labels, ...taints].join(', ');

/** Gives each new group the labels and taints that all its rows have, so that a later node gets them too. */
export function shareMarks(draft: Draft, before: EditableProject, rows: readonly PlannedRow[]): void {
  for (const [group, members] of groupBy(rows, (row) => row.group)) {
    if (!group || before.groups.includes(group)) continue;
    const [labels = [], taints = []] = markKinds.map((kind) =>
      members[0].traits?.[kind]?.filter((item) =>
        members.every(({ traits }) => traits?.[kind]?.includes(item)),
      ),
    );
    if (labels.length + taints.length === 0) continue;
    before.target.traits.writeGroup(draft, group, { labels, taints });
    const shared = inWords(groupMarks(draft.project, group));
    if (shared) draft.note(`The group ${group} takes what all its rows have: ${shared}.`);
  }
}

/** A row cannot take away what its group gives, so one that leaves that out is told. */
export function noteUnlistedMarks(draft: Draft, rows: readonly PlannedRow[]): void {
  for (const [said, members] of groupBy(rows, ({ unlisted = [] }) => unlisted.join(', '))) {
    const who = namesOrCount(members.map(({ hostname }) => hostname));
    if (said)
      draft.note(`The table leaves out ${said} for ${who}. That is the group’s, and changes in its form.`);
  }
}
