import type { ReactNode } from 'react';
import { useConsentRequest } from '../../store/consent';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { Notice } from '../controls/notice';

/** Shows what a change would do beyond what was typed, before it is made. */
export function ConsentDialog(): ReactNode {
  const request = useConsentRequest();
  if (!request) return null;
  const { label, notes, answer } = request;
  const footer = (
    <>
      <Button onClick={() => answer(false)}>Cancel</Button>
      <Button variant="primary" onClick={() => answer(true)}>
        Make the change
      </Button>
    </>
  );
  return (
    <Dialog
      title={`${label}?`}
      description="Nothing has changed yet."
      footer={footer}
      onClose={() => answer(false)}
    >
      <Notice tone="warning">
        {notes.map(({ message }) => (
          <p key={message}>{message}</p>
        ))}
      </Notice>
    </Dialog>
  );
}
