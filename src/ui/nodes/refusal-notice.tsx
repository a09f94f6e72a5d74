import type { ReactNode } from 'react';
import type { Note } from '../../cluster/outcome';
import { Notice } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';

interface RefusalNoticeProps {
  readonly refusal: Note;
  /** Closes the dialog that would hide the file. */
  readonly onFollow: () => void;
}

export function RefusalNotice({ refusal: { message, place }, onFollow }: RefusalNoticeProps): ReactNode {
  return (
    <Notice tone="error">
      {message}{' '}
      {place && (
        <span onClick={onFollow}>
          <PlaceLink place={place} />
        </span>
      )}
    </Notice>
  );
}
