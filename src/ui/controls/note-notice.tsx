import type { ReactNode } from 'react';
import type { Note } from '../../edit/outcome';
import { Notice, type Tone } from './notice';
import { PlaceLink } from './place-link';

interface NoteNoticeProps {
  readonly note: Note;
  readonly tone: Tone;
  /** Closes the dialog when its link is followed. */
  readonly onFollow: () => void;
}

export function NoteNotice({ note: { message, place }, tone, onFollow }: NoteNoticeProps): ReactNode {
  return (
    <Notice tone={tone}>
      {message}{' '}
      {place && (
        <span onClick={onFollow}>
          <PlaceLink place={place} />
        </span>
      )}
    </Notice>
  );
}
