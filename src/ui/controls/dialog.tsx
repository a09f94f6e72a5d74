import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button, IconButton } from './button';
import { classNames } from './class-names';
import styles from './dialog.module.css';

interface DialogProps {
  readonly title: ReactNode;
  readonly description?: ReactNode;
  readonly size?: 'small' | 'medium' | 'large';
  /** The main button, which comes after Cancel. A submit button names its form with `form`. */
  readonly confirm?: ComponentProps<typeof Button>;
  /** Other buttons in their place, with the main one last. */
  readonly footer?: ReactNode;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, size = 'medium', confirm, onClose, children } = props;
  const footer = confirm ? (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" {...confirm} />
    </>
  ) : (
    props.footer
  );
  const [opener] = useState(() => document.activeElement);
  function returnFocus(): void {
    // What the dialog did may have moved the focus on purpose.
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  }
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className={styles.overlay} />
        <Primitive.Content
          className={classNames(styles.dialog, styles[size])}
          {...(!description && { 'aria-describedby': undefined })}
          // A stray click must not throw away what was typed.
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={returnFocus}
        >
          <div className={styles.heading}>
            <Primitive.Title className={styles.title}>{title}</Primitive.Title>
            {description && (
              <Primitive.Description className={styles.description}>{description}</Primitive.Description>
            )}
          </div>
          {children && <div className={styles.body}>{children}</div>}
          {footer && <div className={styles.footer}>{footer}</div>}
          <IconButton icon={X} label="Close" className={styles.close} onClick={onClose} />
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface ConfirmDialogProps extends Omit<DialogProps, 'confirm' | 'footer' | 'size'> {
  readonly confirmLabel: string;
  readonly danger?: boolean;
  readonly onConfirm: () => void;
}

/** Asks once; it closes itself on either answer. */
export function ConfirmDialog({ confirmLabel, danger, onConfirm, ...rest }: ConfirmDialogProps): ReactNode {
  function onClick(): void {
    rest.onClose();
    onConfirm();
  }
  return (
    <Dialog
      size="small"
      confirm={{ children: confirmLabel, variant: danger ? 'danger' : 'primary', onClick }}
      {...rest}
    />
  );
}
