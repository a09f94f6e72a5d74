import { SearchX } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { SectionView } from '../../edit/fields/form-view';
import type { FormAddress } from '../../store/worker/forms';
import { Card, SideBySide } from '../controls/layout';
import { Notice } from '../controls/notice';
import { NoteText, PlaceLink } from '../controls/place-link';
import { EmptyState, Loading } from '../controls/states';
import { useRoute } from '../route/route';
import { ActionButton } from './action-button';
import { SettingField } from './setting-field';
import { fieldsIn, type FormState, linkedField, useFormView } from './use-form-view';
import styles from './forms.module.css';

interface SectionProps {
  readonly section: SectionView;
  readonly state: FormState;
  /** For fields whose ids may change while they are being edited. */
  readonly keyOf?: (id: string) => string;
}

function Contents({ section, state, keyOf = (id) => id }: SectionProps): ReactNode {
  const path = useRoute((route) => route.field);
  const linked = path === undefined ? undefined : linkedField(fieldsIn(state.view?.sections ?? []), path);
  const scope = JSON.stringify(state.address);
  return (
    <>
      {section.fields.map((field) => (
        <SettingField
          key={scope + keyOf(field.id)}
          field={field}
          state={state}
          isLinked={field.id === linked?.id}
        />
      ))}
      {section.parts.map((part) => (
        <Part key={part.id} section={part} state={state} />
      ))}
    </>
  );
}

function Actions({ section, state }: SectionProps): ReactNode {
  return section.actions.map((action) => <ActionButton key={action.id} action={action} state={state} />);
}

function Part({ section, state }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <div className={styles.part} role="group" aria-labelledby={titleId}>
      <div className={styles.partHeading}>
        <div>
          <h3 id={titleId}>{section.title}</h3>
          {section.description && <p>{section.description}</p>}
        </div>
        <SideBySide>
          <Actions section={section} state={state} />
        </SideBySide>
      </div>
      <Contents section={section} state={state} />
    </div>
  );
}

export function SectionCard({ section, state, keyOf }: SectionProps): ReactNode {
  const actions = section.actions.length > 0 && <Actions section={section} state={state} />;
  return (
    <Card title={section.title} description={section.description} actions={actions}>
      <Contents section={section} state={state} keyOf={keyOf} />
    </Card>
  );
}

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
          <NoteText {...view.caveat} />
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
