import type { ReactNode } from 'react';
import { useConsentRequest } from '../../store/consent';
import { Dialog } from '../controls/dialog';
import { Notice } from '../controls/notice';

/** Shows what a change would do beyond what was typed, before it is made. */
export function ConsentDialog(): ReactNode {
  const request = useConsentRequest();
  if (!request) return null;
  const { label, notes, answer } = request;

  return (
    <Dialog
      title={`${label}?`}
      description="Nothing has changed yet."
      confirm={{ children: 'Make the change', onClick: () => answer(true) }}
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
