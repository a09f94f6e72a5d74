import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useId, useState } from 'react';
import { type Control, useController, useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import type { Answers, Question } from '../../edit/fields/form';
import { schemaOf, textSchema } from '../../edit/fields/input-schema';
import type { Accepted, Outcome } from '../../edit/outcome';
import type { FieldValue, Input } from '../../spec/input';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Field } from '../controls/field';
import { Stack } from '../controls/layout';
import { NoteNotice } from '../controls/place-link';
import { reportOutcome } from '../controls/toast';
import { problemsIn } from './editor-props';
import { ValueEditor } from './value-editor';
import styles from './forms.module.css';

/** A question of the worker's, or one of the page's own, which is plain text unless it has an `input`. */
export interface FormField extends Omit<Question, 'input'> {
  readonly input?: Input;
  /** What is wrong with a text, if anything. It takes the place of the input's own check. */
  readonly problem?: (text: string) => string | undefined;
}

/** A field's text, less the spaces around it. */
export type FormText = (id: string) => string;

interface FormDialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  readonly submitLabel: string;
  readonly danger?: boolean;
  readonly fields: readonly FormField[];
  readonly onSubmit: (text: FormText, answers: Answers) => Promise<Outcome>;
  readonly onClose: () => void;
  /** The change's notes are steps to take, so they stay in the dialog until they have been read. */
  readonly showsNotes?: boolean;
  /** Shown under the fields, and follows them. */
  readonly children?: (text: FormText) => ReactNode;
}

function schemaFor({ input, problem, ...prompt }: FormField): z.ZodType {
  return input && !problem ? schemaOf({ ...prompt, input }) : textSchema((text) => problem?.(text));
}

function textIn(values: Readonly<Record<string, unknown>>): FormText {
  return (id) => (typeof values[id] === 'string' ? values[id].trim() : '');
}

function Answer({ question, control }: { question: FormField; control: Control }): ReactNode {
  const {
    field: { ref, value, onChange },
    fieldState,
  } = useController<Record<string, unknown>>({ name: question.id, control });
  const problems = problemsIn(fieldState.error);
  return (
    <Field label={question.label} help={question.help} error={problems[0]?.message}>
      {(tied) => (
        <div className={styles.controls}>
          <ValueEditor
            prompt={{ input: { kind: 'text' }, ...question }}
            control={{ ...tied, ref }}
            value={value as FieldValue}
            problems={problems}
            onChange={(changed) => onChange(changed)}
          />
        </div>
      )}
    </Field>
  );
}

function NotesDialog({ made, onClose }: { made: Accepted; onClose: () => void }): ReactNode {
  const footer = (
    <Button variant="primary" autoFocus onClick={onClose}>
      Close
    </Button>
  );
  return (
    <Dialog
      title={made.label}
      description="The model is changed. This is left for you to do."
      footer={footer}
      onClose={onClose}
    >
      {made.notes.map((note) => (
        <NoteNotice key={note.message} note={note} tone="warning" onFollow={onClose} />
      ))}
    </Dialog>
  );
}

/** Asks for a change's arguments. It stays open, with what was typed, when the change is refused. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, description, submitLabel, danger, fields, onSubmit, onClose, showsNotes, children } = props;
  const id = useId();
  const [outcome, setOutcome] = useState<Outcome>();
  const { control, formState, handleSubmit } = useForm<Record<string, unknown>>({
    resolver: zodResolver(z.object(Object.fromEntries(fields.map((field) => [field.id, schemaFor(field)])))),
    defaultValues: Object.fromEntries(
      fields.map(({ id, initial, input }) => [id, initial ?? (input?.kind === 'list' ? [] : '')]),
    ),
  });
  const values = useWatch({ control });

  const submit = handleSubmit(async (valid) => {
    const result = await onSubmit(textIn(valid), valid as Answers);
    if (!result.ok || (showsNotes && result.notes.length > 0)) return setOutcome(result);
    onClose();
    reportOutcome(result);
  });

  if (outcome?.ok) return <NotesDialog made={outcome} onClose={onClose} />;
  return (
    <Dialog
      {...{ title, description, onClose }}
      size={fields.length > 0 ? 'medium' : 'small'}
      confirm={{
        children: formState.isSubmitting ? 'Working…' : submitLabel,
        variant: danger ? 'danger' : 'primary',
        type: 'submit',
        form: id,
        disabled: formState.isSubmitting,
      }}
    >
      <form
        id={id}
        noValidate
        onSubmit={(event) => void submit(event)}
        onChange={() => setOutcome(undefined)}
      >
        <Stack>
          {fields.map((field) => (
            <Answer key={field.id} question={field} control={control} />
          ))}
          {outcome && !outcome.isDeclined ? (
            <NoteNotice note={outcome} tone="error" onFollow={onClose} />
          ) : (
            children?.(textIn(values))
          )}
        </Stack>
      </form>
    </Dialog>
  );
}
