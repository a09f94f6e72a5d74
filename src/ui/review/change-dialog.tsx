import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Accepted, Note, Outcome } from '../../edit/outcome';
import { flushDrafts } from '../../store/drafts';
import { currentModel } from '../../store/model-store';
import { applyOutcome } from '../../store/run-change';
import { Dialog } from '../controls/dialog';
import { Notice, type Tone } from '../controls/notice';
import { NoteNotice } from '../controls/place-link';
import { Loading } from '../controls/states';
import { countOf } from '../controls/words';
import { fileChanges } from './file-changes';
import { FileDiffs } from './file-diffs';
import styles from './file-diffs.module.css';

interface ChangeDialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  /** Calls `previewChange`, once, when the dialog opens. */
  readonly change: () => Promise<Outcome>;
  readonly confirmLabel: string;
  readonly onApplied?: (made: Accepted) => void;
  readonly onClose: () => void;
}

/** Shows what a change would do to the files, and makes it, as one undo step, once confirmed. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { title, description, confirmLabel, onApplied, onClose } = props;
  const [outcome, setOutcome] = useState<Outcome>();
  const workOut = useEffectEvent(props.change);
  useEffect(
    () =>
      void flushDrafts()
        .then(() => workOut())
        .then(setOutcome),
    [],
  );
  const changes = useMemo(
    () => (outcome?.ok ? fileChanges(currentModel()?.files ?? new Map(), outcome.edits) : []),
    [outcome],
  );

  function apply(): void {
    const applied = outcome && applyOutcome(outcome);
    if (!applied?.ok) return setOutcome(applied);
    onClose();
    onApplied?.(applied);
  }

  const showNote = (note: Note, tone: Tone): ReactNode => (
    <NoteNotice key={note.message} note={note} tone={tone} onFollow={onClose} />
  );

  const summary = changes.length > 0 && `This changes ${countOf(changes.length, 'file')}, in one undo step.`;

  return (
    <Dialog
      title={title}
      description={description ?? summary}
      size={outcome && changes.length === 0 ? 'medium' : 'large'}
      confirm={{ children: confirmLabel, disabled: changes.length === 0, onClick: apply }}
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
