import { type ComponentProps, type ReactNode, type SubmitEvent, useId, useRef, useState } from 'react';
import { Dialog } from './dialog';
import { Field } from './field';
import { TextBox } from './inputs';

interface TextDialogProps {
  readonly title: string;
  readonly size?: 'small';
  readonly label: string;
  readonly help: string;
  readonly initial: string;
  readonly input?: ComponentProps<typeof TextBox>;
  readonly confirmLabel: string;
  /** Gives the reason where the text is refused. */
  readonly onSubmit: (text: string) => Promise<string | undefined> | undefined;
  readonly onClose: () => void;
}

/** Asks for one line of text, and stays open with the reason where that is refused. */
export function TextDialog(props: TextDialogProps): ReactNode {
  const { label, help, initial, input, confirmLabel, onSubmit, ...dialog } = props;
  const form = useId();
  const element = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(initial);
  const [{ isWaiting, refusal }, setState] = useState<{ isWaiting?: boolean; refusal?: string }>({});

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setState({ isWaiting: true });
    const refusal = await onSubmit(text.trim());
    setState({ refusal });
    if (refusal === undefined) dialog.onClose();
    else element.current?.focus();
  }

  const disabled = isWaiting || (input?.required && !text.trim());
  return (
    <Dialog {...dialog} confirm={{ children: confirmLabel, type: 'submit', form, disabled }}>
      <form id={form} onSubmit={(event) => void submit(event)}>
        <Field stacked label={label} help={help} error={refusal}>
          {(control) => (
            <TextBox
              ref={element}
              value={text}
              onChange={({ target }) => {
                setText(target.value);
                setState({ isWaiting });
              }}
              {...control}
              {...input}
            />
          )}
        </Field>
      </form>
    </Dialog>
  );
}
