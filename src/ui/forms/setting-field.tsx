import type { KeyboardEvent, ReactNode } from 'react';
import type { FieldView } from '../../edit/fields/form-view';
import { useModelStore } from '../../store/model-store';
import { Field } from '../controls/field';
import { PlaceLink } from '../controls/place-link';
import { ActionButton } from './action-button';
import { FieldNotes } from './field-notes';
import { useFieldDraft } from './use-field-draft';
import { type FormState, lockOf } from './use-form-view';
import { useLinkTarget } from './use-link-target';
import { ValueEditor } from './value-editor';
import styles from './forms.module.css';

interface SettingFieldProps {
  readonly field: FieldView;
  readonly state: FormState;
  /** Whether the address bar links to this field. */
  readonly isLinked: boolean;
}

export function SettingField({ field, state, isLinked }: SettingFieldProps): ReactNode {
  const draft = useFieldDraft(field, state);
  const lock = lockOf(field, state.view?.broken ?? []);
  const disabled = useModelStore((model) => model.readOnly) || lock !== undefined;
  const element = useLinkTarget(isLinked);

  function onKeyDown({ key, target }: KeyboardEvent): void {
    if (key === 'Escape') draft.discard();
    else if (key === 'Enter' && target instanceof HTMLInputElement) draft.commit();
  }

  const { refusal } = draft;
  const error = refusal ? (
    <>
      {refusal.message} {refusal.place && <PlaceLink place={refusal.place} />}
    </>
  ) : (
    draft.problems[0]?.message
  );
  const footer = state.view && (
    <FieldNotes field={field} view={state.view} lock={lock} onReset={disabled ? undefined : draft.reset} />
  );
  return (
    <Field label={field.label} help={field.help} error={error} footer={footer}>
      {(control) => (
        <>
          <div
            ref={element}
            className={styles.controls}
            onKeyDown={onKeyDown}
            onBlur={({ currentTarget, relatedTarget }) =>
              currentTarget.contains(relatedTarget) ? draft.move() : draft.leave()
            }
            onChange={({ nativeEvent }) =>
              (nativeEvent as InputEvent).inputType === 'insertFromPaste' && draft.hurry()
            }
          >
            <ValueEditor
              prompt={field}
              control={control}
              value={draft.value}
              resolved={field.resolved}
              problems={draft.problems}
              disabled={disabled}
              onChange={draft.change}
            />
          </div>
          {field.action && <ActionButton action={field.action} state={state} iconOnly />}
        </>
      )}
    </Field>
  );
}
