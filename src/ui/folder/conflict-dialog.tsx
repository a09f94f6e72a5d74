import { type ReactNode, useMemo } from 'react';
import { chooseSide, useFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { RevealButton } from '../editor/text-actions';
import type { ChangedFile } from '../review/file-changes';
import { FileDiffs } from '../review/file-diffs';
import styles from '../review/file-diffs.module.css';

/** Shows both sides of each file that has changed here and on disk. */
export default function ConflictDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const conflicts = useFolder((folder) => folder.conflicts);
  const files = useModelStore((state) => state.workspace?.model.files);
  const changes = useMemo(
    () =>
      [...conflicts].map(([file, onDisk]) => ({
        file,
        before: onDisk ?? undefined,
        after: files?.get(file),
      })),
    [conflicts, files],
  );
  function choose(side: 'page' | 'disk', file: string): void {
    if (conflicts.size === 1) onClose();
    chooseSide(side, file);
  }
  const actions = ({ file, before, after }: ChangedFile): ReactNode => (
    <>
      <Button size="small" onClick={() => choose('disk', file)}>
        {before === undefined ? 'Delete it, as on disk' : 'Take the disk’s'}
      </Button>
      <Button size="small" onClick={() => choose('page', file)}>
        {after === undefined ? 'Keep it deleted' : 'Keep mine'}
      </Button>
    </>
  );
  return (
    <Dialog
      size="large"
      title="Changed both here and on disk"
      description="Red lines are only on disk, and green ones only here. Choose one version of each file, then save."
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
