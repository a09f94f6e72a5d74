import { useEffect } from 'react';
import { allSections, type FieldView, type FormView, type SectionView } from '../../edit/fields/form-view';
import type { Place } from '../../reclass/files';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import type { FormAddress } from '../../store/worker/forms';
import { isKeyWithin } from '../../views/key-within';
import { useOtherClusters } from './other-clusters';

export interface FormState {
  readonly address: FormAddress;
  readonly view: FormView | undefined;
  /** Of the model that the view shows. */
  readonly revision: number;
  readonly error: string | undefined;
  /** By field, the other chosen clusters that hold another value. */
  readonly differing?: ReadonlyMap<string, readonly string[]>;
}

export function fieldsIn(sections: readonly SectionView[]): FieldView[] {
  return allSections(sections).flatMap(({ fields }) => fields);
}

/** The syntax error that keeps a field from being changed. */
export function lockOf(field: FieldView, broken: readonly Place[]): Place | undefined {
  return broken.find(({ file }) => field.origins.some((origin) => origin.file === file));
}

/** The last good form, with the present value of each field that no broken file touches. */
function lastGood(good: FormView, current: FormView): FormView {
  const present = new Map(fieldsIn(current.sections).map((field) => [field.id, field]));
  const refresh = (section: SectionView): SectionView => ({
    ...section,
    fields: section.fields.map((field) =>
      lockOf(field, current.broken) ? field : (present.get(field.id) ?? field),
    ),
    parts: section.parts.map(refresh),
  });
  return { ...current, sections: good.sections.map(refresh) };
}

// Outside any component, since a file is often broken on another screen.
const goodViews = new Map<string, FormView>();

export function useFormView(address: FormAddress): FormState {
  const { data, revision, error } = useQuery('form', address);
  const alsoIn = useOtherClusters();
  const compared = useQuery('differingClusters', { ...address, alsoIn }, { enabled: alsoIn.length > 0 });
  const differing = alsoIn.length > 0 ? compared.data : undefined;
  const modelId = useModelStore((state) => state.id);
  const key = JSON.stringify([modelId, address]);
  useEffect(() => {
    if (data?.broken.length === 0) goodViews.set(key, data);
  }, [data, key]);
  const good = goodViews.get(key);
  return {
    address,
    revision,
    error,
    differing,
    view: good && data?.broken.length ? lastGood(good, data) : data,
  };
}

/** The field that a link to a pillar path means: the one that holds it, or else the first under it. */
export function linkedField(fields: readonly FieldView[], path: string): FieldView | undefined {
  return (
    fields.find(({ paths }) => paths.includes(path)) ??
    fields.find(({ paths }) => paths.some((own) => isKeyWithin(path, own))) ??
    fields.find(({ paths }) => paths.some((own) => isKeyWithin(own, path)))
  );
}
