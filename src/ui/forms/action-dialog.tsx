import { zodResolver } from '@hookform/resolvers/zod';
import { useId, useState, type ReactNode } from 'react';
import { Controller, useForm } from 'react-hook-form';
import { z } from 'zod';
import type { Answers } from '../../edit/fields/form';
import type { ActionView } from '../../edit/fields/form-view';
import { schemaOf } from '../../edit/fields/input-schema';
import type { Outcome, Refused } from '../../edit/outcome';
import type { FieldValue } from '../../spec/input';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Field } from '../controls/field';
import { Notice } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { reportOutcome } from '../controls/toast';
import { problemsIn } from './problems';
import { ValueEditor } from './value-editor';
import styles from './forms.module.css';

interface ActionDialogProps {
  readonly action: ActionView;
  readonly run: (answers: Answers) => Promise<Outcome>;
  readonly onClose: () => void;
}

/** Asks an action's questions. It stays open, with what was typed, if the change is refused. */
export function ActionDialog({ action, run, onClose }: ActionDialogProps): ReactNode {
  const { label, confirm, questions = [] } = action;
  const formId = useId();
  const [refusal, setRefusal] = useState<Refused>();
  const { control, handleSubmit, formState } = useForm<Record<string, unknown>>({
    defaultValues: Object.fromEntries(
      questions.map(({ id, initial, input }) => [id, initial ?? (input.kind === 'list' ? [] : '')]),
    ),
    resolver: zodResolver(
      z.object(Object.fromEntries(questions.map((each) => [each.id, schemaOf(each) as z.ZodType]))),
    ),
  });

  const submit = handleSubmit(async (answers) => {
    const outcome = await run(answers as Answers);
    if (!outcome.ok) setRefusal(outcome.isDeclined ? undefined : outcome);
    else if (reportOutcome(outcome)) onClose();
  });

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        form={formId}
        variant={action.icon === 'remove' ? 'danger' : 'primary'}
        disabled={formState.isSubmitting}
      >
        {label}
      </Button>
    </>
  );
  return (
    <Dialog
      title={label}
      description={confirm}
      size={questions.length > 0 ? 'medium' : 'small'}
      footer={footer}
      onClose={onClose}
    >
      <form id={formId} className={styles.questions} noValidate onSubmit={(event) => void submit(event)}>
        {questions.map((question) => (
          <Controller
            key={question.id}
            name={question.id}
            control={control}
            render={({ field, fieldState }) => (
              <Field
                label={question.label}
                help={question.help}
                error={problemsIn(fieldState.error)[0]?.message}
              >
                {(ids) => (
                  <div className={styles.controls}>
                    <ValueEditor
                      prompt={question}
                      control={ids}
                      value={field.value as FieldValue}
                      problems={problemsIn(fieldState.error)}
                      onChange={(value) => field.onChange(value)}
                    />
                  </div>
                )}
              </Field>
            )}
          />
        ))}
        {refusal && (
          <Notice tone="error">
            {refusal.message} {refusal.place && <PlaceLink place={refusal.place} />}
          </Notice>
        )}
      </form>
    </Dialog>
  );
}
