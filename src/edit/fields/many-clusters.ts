// A form's change, made in other clusters of the repository too.
import type { Project } from '../../project/project';
import type { FieldValue, Pair } from '../../spec/input';
import { changeDraft } from '../apply-change';
import { type Change, Draft } from '../draft';
import { Refusal } from '../outcome';
import { withinCluster } from '../within-cluster';
import type { FormPart } from './change-form';
import { allSections, type FieldView, type SectionView } from './form-view';
import { viewForm } from './view-form';

interface Reach {
  readonly alsoIn?: readonly string[];
}

/** A cluster of another target has none of this form. */
function sectionsOf(
  project: Project,
  cluster: string | undefined,
  address: Omit<FormPart, 'id'>,
): SectionView[] {
  const other = cluster === project.cluster ? project : project.reopen({ ...project.model, cluster });
  return other.target === project.target ? allSections(viewForm(other, address).sections) : [];
}

function fieldIn(sections: readonly SectionView[], id: string): FieldView | undefined {
  return sections.flatMap(({ fields }) => fields).find((field) => field.id === id);
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Each field that holds another value in some of the clusters, with their names. */
export function differingClusters(
  project: Project,
  args: Omit<FormPart, 'id'> & Reach,
): Map<string, string[]> {
  const others = (args.alsoIn ?? []).map((name) => [name, sectionsOf(project, name, args)] as const);
  const fields = sectionsOf(project, project.cluster, args).flatMap((section) => section.fields);
  return new Map(
    fields.map(({ id, value }) => [
      id,
      others.flatMap(([name, sections]) =>
        isSame(fieldIn(sections, id)?.value ?? value, value) ? [] : name,
      ),
    ]),
  );
}

/** A list gets the same items added and removed, and keeps those that are its own. */
function changedAlike(theirs: FieldValue, before: FieldValue | undefined, after: FieldValue): FieldValue {
  if (![theirs, before, after].every(Array.isArray) || isSame(theirs, before)) return after;
  const [own = [], old = [], now = []] = [theirs, before, after] as (string | Pair)[][];
  const keyOf = (item: string | Pair): string => (typeof item === 'string' ? item : item.key);
  const changed = now.filter((item) => !old.some((each) => isSame(each, item)));
  const touched = [...changed, ...old.filter((item) => !now.some((each) => isSame(each, item)))].map(keyOf);
  return [...own.filter((item) => !touched.includes(keyOf(item))), ...changed] as FieldValue;
}

/** With `isCopy`, the others take the whole value, and the cluster that is shown stays as it is. */
export function inChosenClusters<A extends FormPart & { readonly value?: FieldValue }>(
  change: Change<A>,
): Change<A & Reach & { readonly isCopy?: boolean }> {
  const changeOne = withinCluster(change);
  return (draft, args) => {
    const { id, value, alsoIn = [], isCopy } = args;
    if (alsoIn.length === 0) return changeOne(draft, args);
    const shown = fieldIn(sectionsOf(draft.before, draft.before.cluster, args), id);
    const label = isCopy ? `Copy ${shown?.label}` : changeOne(draft, args);
    const lacking: string[] = [];
    for (const cluster of alsoIn) {
      const other = new Draft(draft.project.reopen({ ...draft.project.model, cluster }));
      const sections =
        other.before.target === draft.before.target ? sectionsOf(other.before, cluster, args) : [];
      const actions = sections.flatMap((section) => [
        ...section.actions,
        ...section.fields.flatMap(({ action }) => action ?? []),
      ]);
      const theirs = fieldIn(sections, id);
      if (!theirs && !actions.some((action) => action.id === id)) {
        lacking.push(cluster);
        continue;
      }
      const alike =
        theirs && value !== undefined && !isCopy ? changedAlike(theirs.value, shown?.value, value) : value;
      const outcome = changeDraft(other, changeOne, { ...args, value: alike });
      if (!outcome.ok) throw new Refusal(`In ${cluster}: ${outcome.message}`, outcome.place);
      for (const [file, text] of outcome.edits) draft.write(file, text);
      draft.setTables(other.tables);
      for (const note of outcome.notes)
        draft.note(`In ${cluster}: ${note.message}`, note.place, note.needsConsent || undefined);
    }
    if (lacking.length > 0) draft.note(`Left as it is, for want of this setting: ${lacking.join(', ')}.`);
    return `${label} in ${alsoIn.length - lacking.length + (isCopy ? 0 : 1)} clusters`;
  };
}
