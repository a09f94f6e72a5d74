import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from './button';
import { classNames } from './class-names';
import styles from './dialog.module.css';

interface DialogProps {
  readonly title: ReactNode;
  readonly description?: ReactNode;
  readonly size?: 'small' | 'medium' | 'large';
  /** The buttons, with the main one last. A submit button names its form with `form="id"`. */
  readonly footer?: ReactNode;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, size = 'medium', footer, onClose, children } = props;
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

interface ConfirmDialogProps extends Omit<DialogProps, 'footer' | 'size'> {
  readonly confirmLabel: string;
  readonly danger?: boolean;
  readonly onConfirm: () => void;
}

/** Asks once; it closes itself on either answer. */
export function ConfirmDialog({ confirmLabel, danger, onConfirm, ...rest }: ConfirmDialogProps): ReactNode {
  function confirm(): void {
    rest.onClose();
    onConfirm();
  }
  const footer = (
    <>
      <Button onClick={rest.onClose}>Cancel</Button>
      <Button variant={danger ? 'danger' : 'primary'} onClick={confirm}>
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog size="small" footer={footer} {...rest} />;
}
