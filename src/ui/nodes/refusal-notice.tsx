import type { ReactNode } from 'react';
import type { Note } from '../../edit/outcome';
import { NoteNotice } from '../controls/note-notice';

interface RefusalNoticeProps {
  readonly refusal: Note;
  /** Closes the dialog that would hide the file. */
  readonly onFollow: () => void;
}

export function RefusalNotice({ refusal, onFollow }: RefusalNoticeProps): ReactNode {
  return <NoteNotice note={refusal} tone="error" onFollow={onFollow} />;
}
