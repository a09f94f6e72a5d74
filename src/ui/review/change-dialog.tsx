import { type ReactNode, useMemo, useState } from 'react';
import type { Note, Outcome } from '../../edit/outcome';
import { currentModel } from '../../store/model-store';
import { applyOutcome } from '../../store/run-change';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { NoteNotice } from '../controls/note-notice';
import { Notice, type Tone } from '../controls/notice';
import { Loading } from '../controls/states';
import { countOf } from '../controls/words';
import { fileChanges } from './file-changes';
import { FileDiffs } from './file-diffs';
import styles from './file-diffs.module.css';

interface ChangeDialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  /** From `previewChange`; undefined while that is under way. */
  readonly outcome: Outcome | undefined;
  readonly confirmLabel?: string;
  readonly onApplied?: () => void;
  readonly onClose: () => void;
}

/** Shows what a change would do to the files, and makes it, as one undo step, once confirmed. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { title, description, confirmLabel = 'Apply', onApplied, onClose } = props;
  const [lateRefusal, setLateRefusal] = useState<Outcome>();
  const outcome = lateRefusal ?? props.outcome;
  const changes = useMemo(
    () => (outcome?.ok ? fileChanges(currentModel()?.files ?? new Map(), outcome.edits) : []),
    [outcome],
  );

  function apply(): void {
    const applied = outcome && applyOutcome(outcome);
    if (!applied?.ok) return setLateRefusal(applied);
    onClose();
    onApplied?.();
  }

  const showNote = (note: Note, tone: Tone): ReactNode => (
    <NoteNotice key={note.message} note={note} tone={tone} onFollow={onClose} />
  );
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={changes.length === 0} onClick={apply}>
        {confirmLabel}
      </Button>
    </>
  );
  const summary = changes.length > 0 && `This changes ${countOf(changes.length, 'file')}, in one undo step.`;

  return (
    <Dialog
      title={title}
      description={description ?? summary}
      size={outcome && changes.length === 0 ? 'medium' : 'large'}
      footer={footer}
      onClose={onClose}
    >
      {outcome?.ok === false && showNote(outcome, 'error')}
      {outcome?.ok && outcome.notes.map((note) => showNote(note, 'warning'))}
      {outcome?.ok && changes.length === 0 && <Notice>No file would change.</Notice>}
      {(!outcome || changes.length > 0) && (
        <div className={styles.inDialog}>
          {outcome ? <FileDiffs changes={changes} /> : <Loading label="Working out the change…" />}
        </div>
      )}
    </Dialog>
  );
}
