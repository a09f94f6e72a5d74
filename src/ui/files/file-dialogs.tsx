import { type ReactNode, useEffect, useState } from 'react';
import type { Outcome } from '../../edit/outcome';
import { previewChange, runChange } from '../../store/run-change';
import { shortFileName } from '../controls/short-file-name';
import { ChangeDialog } from '../review/change-dialog';
import { navigate } from '../route/route';
import { PathDialog } from './path-dialog';

export type FileAction = 'create' | 'rename' | 'delete';

interface FileDialogProps {
  readonly action: FileAction;
  /** The selected file, or folder with its `/`. */
  readonly path: string;
  /** The file in the editor. */
  readonly openFile: string | undefined;
  readonly onClose: () => void;
}

function DeleteDialog({ path, openFile, onClose }: FileDialogProps): ReactNode {
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => void previewChange('deletePath', { path }).then(setOutcome), [path]);
  function leaveDeletedFile(): void {
    if (outcome?.ok && openFile && outcome.edits.get(openFile) === null) {
      navigate({ file: undefined, line: undefined }, { replace: true });
    }
  }
  return (
    <ChangeDialog
      title={`Delete ${shortFileName(path) || path}`}
      outcome={outcome}
      confirmLabel="Delete"
      onApplied={leaveDeletedFile}
      onClose={onClose}
    />
  );
}

export function FileDialog(props: FileDialogProps): ReactNode {
  const { action, path, openFile, onClose } = props;
  const isFolder = path.endsWith('/');

  async function create(file: string): Promise<Outcome> {
    const outcome = await runChange('createFile', { file });
    if (outcome.ok) navigate({ file, line: undefined });
    return outcome;
  }

  async function rename(typed: string): Promise<Outcome> {
    const to = isFolder ? typed.replace(/\/?$/, '/') : typed;
    const outcome = await runChange('renamePath', { from: path, to });
    const isMoved = isFolder ? openFile?.startsWith(path) : openFile === path;
    if (outcome.ok && isMoved) navigate({ file: to + openFile?.slice(path.length) }, { replace: true });
    return outcome;
  }

  if (action === 'delete') return <DeleteDialog {...props} />;
  return action === 'create' ? (
    <PathDialog
      title="New file"
      help="A class is a .yml file under classes/. Folders are made as needed."
      confirmLabel="Create"
      path={`${path.slice(0, path.lastIndexOf('/') + 1)}new.yml`}
      onSubmit={create}
      onClose={onClose}
    />
  ) : (
    <PathDialog
      title={`Rename or move the ${isFolder ? 'folder' : 'file'}`}
      help="Every class list that names a moved class is updated with it."
      confirmLabel="Rename"
      path={path.replace(/\/$/, '')}
      onSubmit={rename}
      onClose={onClose}
    />
  );
}
