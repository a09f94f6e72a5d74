import { lazy, type ReactNode, Suspense } from 'react';
import { reconnectFolder, useFolder } from '../../store/folder/folder-sync';
import { messageOf } from '../../store/message-of';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { shortFileName } from '../controls/short-file-name';
import { toast } from '../controls/toast';
import { countOf } from '../controls/words';
import { useSaving } from './save';

const ConflictDialog = lazy(() => import('./conflict-dialog'));

function reconnect(): void {
  reconnectFolder().catch((error: unknown) => toast(messageOf(error), 'error'));
}

export function FolderBanners(): ReactNode {
  const { name, problem, conflicts } = useFolder();
  const showsConflicts = useSaving((saving) => saving.showsConflicts);
  const [first = ''] = conflicts.keys();
  const subject =
    conflicts.size === 1 ? `${shortFileName(first)} has` : `${countOf(conflicts.size, 'file')} have`;
  return (
    <>
      {problem && (
        <Notice
          banner
          tone="warning"
          actions={
            <Button size="small" onClick={reconnect}>
              Reconnect
            </Button>
          }
        >
          <strong>The folder {name} cannot be read.</strong> {problem} Your edits are kept in this browser.
        </Notice>
      )}
      {conflicts.size > 0 && (
        <Notice
          banner
          tone="warning"
          actions={
            <Button size="small" onClick={() => useSaving.setState({ showsConflicts: true })}>
              Compare and choose
            </Button>
          }
        >
          <strong>{subject} changed both here and on disk.</strong> Nothing is saved until you choose.
        </Notice>
      )}
      <Suspense>
        {showsConflicts && conflicts.size > 0 && (
          <ConflictDialog onClose={() => useSaving.setState({ showsConflicts: false })} />
        )}
      </Suspense>
    </>
  );
}
