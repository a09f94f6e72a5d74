import { type ReactNode, useId } from 'react';
import { useForm } from 'react-hook-form';
import type { Outcome } from '../../edit/outcome';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Field } from '../controls/field';
import { TextInput } from '../controls/inputs';
import { reportOutcome } from '../controls/toast';

interface PathDialogProps {
  readonly title: string;
  readonly help: string;
  readonly confirmLabel: string;
  readonly path: string;
  readonly onSubmit: (path: string) => Promise<Outcome>;
  readonly onClose: () => void;
}

/** Asks for a path, and stays open with the reason where the change is refused. */
export function PathDialog({
  title,
  help,
  confirmLabel,
  path,
  onSubmit,
  onClose,
}: PathDialogProps): ReactNode {
  const formId = useId();
  const { register, handleSubmit, setError, formState } = useForm({ defaultValues: { path } });
  const submit = handleSubmit(async (values) => {
    const outcome = await onSubmit(values.path.trim());
    if (!outcome.ok) return setError('path', { message: outcome.message }, { shouldFocus: true });
    reportOutcome(outcome);
    onClose();
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabled={formState.isSubmitting}>
        {confirmLabel}
      </Button>
    </>
  );
  function selectName({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const name = /([^/]*?)(\.ya?ml)?$/.exec(input.value);
    if (name) input.setSelectionRange(name.index, name.index + (name[1]?.length ?? 0));
  }
  return (
    <Dialog title={title} footer={footer} onClose={onClose}>
      <form id={formId} onSubmit={(event) => void submit(event)}>
        <Field stacked label="Path" help={help} error={formState.errors.path?.message}>
          {(control) => (
            <TextInput
              defaultValue={path}
              mono
              autoFocus
              onFocus={selectName}
              {...control}
              {...register('path')}
            />
          )}
        </Field>
      </form>
    </Dialog>
  );
}
