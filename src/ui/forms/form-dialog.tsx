import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode, useId, useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { z } from 'zod';
import type { Accepted, Note, Outcome } from '../../edit/outcome';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Field } from '../controls/field';
import { type Choice, Select, TextInput } from '../controls/inputs';
import { Stack } from '../controls/layout';
import { NoteNotice } from '../controls/note-notice';
import { reportOutcome } from '../controls/toast';
import { RefusalNotice } from '../nodes/refusal-notice';

export interface FormField {
  readonly name: string;
  readonly label: string;
  readonly help: string;
  readonly initial?: string;
  readonly placeholder?: string;
  readonly choices?: readonly Choice[];
  /** What is wrong with a text, if anything. */
  readonly problem?: (text: string) => string | undefined;
}

/** A field's text, less the spaces around it. */
export type FormText = (name: string) => string;

interface FormDialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  readonly submitLabel: string;
  readonly fields: readonly FormField[];
  readonly onSubmit: (text: FormText) => Promise<Outcome>;
  readonly onClose: () => void;
  /** The change's notes are steps to take, so they stay in the dialog until they have been read. */
  readonly showsNotes?: boolean;
  /** Shown under the fields, and follows them. */
  readonly children?: (text: FormText) => ReactNode;
}

function schemaOf(fields: readonly FormField[]): z.ZodType<Record<string, string>, Record<string, string>> {
  const rules = fields.map(({ name, problem }) => {
    const rule = z.string().superRefine((text, context) => {
      const message = problem?.(text.trim());
      if (message) context.addIssue({ code: 'custom', message });
    });
    return [name, rule] as const;
  });
  return z.object(Object.fromEntries(rules));
}

function NotesDialog({
  made,
  onClose,
}: {
  readonly made: Accepted;
  readonly onClose: () => void;
}): ReactNode {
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
      <Stack>
        {made.notes.map((note) => (
          <NoteNotice key={note.message} note={note} tone="warning" onFollow={onClose} />
        ))}
      </Stack>
    </Dialog>
  );
}

/** Asks for a change's arguments. It stays open, with what was typed, when the change is refused. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, description, submitLabel, fields, onSubmit, onClose, showsNotes, children } = props;
  const id = useId();
  const [refusal, setRefusal] = useState<Note>();
  const [made, setMade] = useState<Accepted>();
  const { control, formState, handleSubmit, register } = useForm({
    resolver: zodResolver(schemaOf(fields)),
    defaultValues: Object.fromEntries(fields.map(({ name, initial = '' }) => [name, initial])),
  });
  const values = useWatch({ control });

  const submit = handleSubmit(async (valid) => {
    const outcome = await onSubmit((name) => valid[name]?.trim() ?? '');
    if (!outcome.ok) return setRefusal(outcome);
    if (showsNotes && outcome.notes.length > 0) return setMade(outcome);
    onClose();
    reportOutcome(outcome);
  });
  if (made) return <NotesDialog made={made} onClose={onClose} />;
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={formState.isSubmitting}>
        {formState.isSubmitting ? 'Working…' : submitLabel}
      </Button>
    </>
  );

  return (
    <Dialog title={title} description={description} footer={footer} onClose={onClose}>
      <form id={id} noValidate onSubmit={submit} onChange={() => setRefusal(undefined)}>
        <Stack>
          {fields.map(({ name, label, help, placeholder, choices }) => (
            <Field key={name} label={label} help={help} error={formState.errors[name]?.message}>
              {(tied) =>
                choices ? (
                  <Select choices={choices} {...tied} {...register(name)} />
                ) : (
                  <TextInput mono placeholder={placeholder} {...tied} {...register(name)} />
                )
              }
            </Field>
          ))}
          {refusal ? (
            <RefusalNotice refusal={refusal} onFollow={onClose} />
          ) : (
            children?.((name) => values[name]?.trim() ?? '')
          )}
        </Stack>
      </form>
    </Dialog>
  );
}
