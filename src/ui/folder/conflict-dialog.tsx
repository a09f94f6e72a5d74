import { type ReactNode, useMemo } from 'react';
import { settleConflict, useFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { mergeTexts } from '../../transfer/folder/merge-texts';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { shortFileName } from '../controls/short-file-name';
import { RevealButton } from '../editor/text-actions';
import type { ChangedFile } from '../review/file-changes';
import { FileDiffs } from '../review/file-diffs';
import styles from '../review/file-diffs.module.css';

/** Shows both sides of each file that has changed here and on disk. */
export default function ConflictDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const conflicts = useFolder((folder) => folder.conflicts);
  const files = useModelStore((state) => state.workspace?.model.files);
  const baseline = useModelStore((state) => state.workspace?.baseline);
  const changes = useMemo(
    () =>
      [...conflicts].map(([file, onDisk]) => ({
        file,
        before: onDisk ?? undefined,
        after: files?.get(file),
      })),
    [conflicts, files],
  );
  function actions({ file, before, after }: ChangedFile): ReactNode {
    const choice = (label: string, text: string | undefined): ReactNode => (
      <Button
        size="small"
        onClick={() => {
          if (conflicts.size === 1) onClose();
          settleConflict(file, text, `Settle the conflict in ${shortFileName(file)}`);
        }}
      >
        {label}
      </Button>
    );
    const merged = mergeTexts(baseline?.get(file), after, before);
    return (
      <>
        {merged !== undefined && choice('Keep both changes', merged)}
        {choice(before === undefined ? 'Delete it, as on disk' : 'Take the disk’s', before)}
        {choice(after === undefined ? 'Keep it deleted' : 'Keep mine', after)}
      </>
    );
  }
  return (
    <Dialog
      size="large"
      title="Changed both here and on disk"
      description="Red lines are only on disk, and green ones only here. Choose for each file, then save."
      footer={
        <>
          <RevealButton />
          <Button onClick={onClose}>Decide later</Button>
        </>
      }
      onClose={onClose}
    >
      <div className={styles.inDialog}>
        <FileDiffs changes={changes} actions={actions} />
      </div>
    </Dialog>
  );
}
