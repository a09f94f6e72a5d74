import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useRef } from 'react';
import type { FieldView } from '../../edit/fields/form-view';
import { useModelStore } from '../../store/model-store';
import { Field } from '../controls/field';
import { NoteText } from '../controls/place-link';
import { useVisit } from '../route/route';
import { ActionButton } from './action-button';
import { FieldNotes } from './field-notes';
import { ClusterDifference } from './other-clusters';
import { useFieldDraft } from './use-field-draft';
import { type FormState, lockOf } from './use-form-view';
import { ValueEditor } from './value-editor';
import styles from './forms.module.css';

/** Scrolls to an element and focuses its control when a link leads there. */
function useLinkTarget(isLinked: boolean): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const followed = useRef<string>(undefined);
  const visit = useVisit((count) => (isLinked ? count : 0));

  useEffect(() => {
    // The link stays in the address while the preview moves on, which must not pull the focus back.
    const isFollowed = followed.current === undefined || followed.current === location.hash;
    followed.current = isLinked ? location.hash : undefined;
    const controls = element.current;
    if (!isLinked || !isFollowed || !controls) return;
    controls.scrollIntoView({ block: 'center' });
    const control = controls.querySelector('input') ?? controls.querySelector<HTMLElement>('select, button');
    control?.focus({ preventScroll: true });
  }, [isLinked, visit]);

  return element;
}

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

  const error = draft.refusal ? <NoteText {...draft.refusal} /> : draft.problems[0]?.message;
  const differing = state.differing?.get(field.id) ?? [];
  const footer = state.view && (
    <>
      <FieldNotes field={field} view={state.view} lock={lock} onReset={disabled ? undefined : draft.reset} />
      {differing.length > 0 && !disabled && (
        <ClusterDifference field={field} address={state.address} clusters={differing} />
      )}
    </>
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
