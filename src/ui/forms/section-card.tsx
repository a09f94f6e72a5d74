import { useId, type ReactNode } from 'react';
import type { SectionView } from '../../edit/fields/form-view';
import { Card, Row } from '../controls/layout';
import { useRoute } from '../route/route';
import { ActionButton } from './action-button';
import { linkedField } from './linked-field';
import { SettingField } from './setting-field';
import { fieldsIn, type FormState } from './use-form-view';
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
        <Row>
          <Actions section={section} state={state} />
        </Row>
      </div>
      <Contents section={section} state={state} />
    </div>
  );
}

export function SectionCard({
  section,
  state,
  keyOf,
  children,
}: SectionProps & { readonly children?: ReactNode }): ReactNode {
  const actions = section.actions.length > 0 && <Actions section={section} state={state} />;
  return (
    <Card title={section.title} description={section.description} actions={actions}>
      {children}
      <Contents section={section} state={state} keyOf={keyOf} />
    </Card>
  );
}
