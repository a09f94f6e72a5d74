import type { ReactNode } from 'react';
import type { Note } from '../../edit/outcome';
import { NoteNotice } from '../review/note-notice';

interface RefusalNoticeProps {
  readonly refusal: Note;
  /** Closes the dialog that would hide the file. */
  readonly onFollow: () => void;
}

export function RefusalNotice({ refusal, onFollow }: RefusalNoticeProps): ReactNode {
  return <NoteNotice note={refusal} tone="error" onFollow={onFollow} />;
}
