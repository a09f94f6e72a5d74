import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FormAddress } from '../../store/worker/forms';
import { Notice } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { EmptyState, Loading } from '../controls/states';
import { SectionCard } from './section-card';
import { type FormState, useFormView } from './use-form-view';

/** What stands above a form's cards, or in place of them. */
export function FormStatus({ state: { view, error } }: { readonly state: FormState }): ReactNode {
  if (error) return <Notice tone="error">This form cannot be shown. {error}</Notice>;
  if (!view) return <Loading />;
  return (
    <>
      {view.broken.map((place) => (
        <Notice key={place.file} tone="warning">
          <PlaceLink place={place} /> has a syntax error. Its fields are locked and may be out of date.
        </Notice>
      ))}
      {view.caveat && (
        <Notice>
          {view.caveat.message} {view.caveat.place && <PlaceLink place={view.caveat.place} />}
        </Notice>
      )}
      {view.sections.length === 0 && (
        <EmptyState icon={SearchX} title="Nothing to set here">
          No node that this applies to has these settings.
        </EmptyState>
      )}
    </>
  );
}

/** The cards of one of the worker's forms, for a scope. */
export function SettingsForm(address: FormAddress): ReactNode {
  const state = useFormView(address);
  return (
    <>
      <FormStatus state={state} />
      {state.view?.sections.map((section) => (
        <SectionCard key={section.id} section={section} state={state} />
      ))}
    </>
  );
}
