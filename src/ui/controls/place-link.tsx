import type { ReactNode } from 'react';
import type { Note } from '../../edit/outcome';
import type { Place } from '../../reclass/files';
import { openPlace } from '../route/route';
import { Notice, type Tone } from './notice';
import { shortFileName } from './short-file-name';
import styles from './place-link.module.css';

/** Opens a file at a line. */
export function PlaceLink({ place }: { readonly place: Place }): ReactNode {
  return (
    <button
      type="button"
      className={styles.link}
      title={`Open ${place.file} at line ${place.line}`}
      onClick={() => openPlace(place)}
    >
      {shortFileName(place.file)}:{place.line}
    </button>
  );
}

/** A message, and a link to the place that it is about. */
export function NoteText({ message, place }: Note): ReactNode {
  return (
    <>
      {message} {place && <PlaceLink place={place} />}
    </>
  );
}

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
