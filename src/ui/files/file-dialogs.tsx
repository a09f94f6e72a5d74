import type { ReactNode } from 'react';
import type { Accepted, Outcome } from '../../edit/outcome';
import { previewChange, runChange } from '../../store/run-change';
import { shortFileName } from '../controls/short-file-name';
import { TextDialog } from '../controls/text-dialog';
import { reportOutcome } from '../controls/toast';
import { ChangeDialog } from '../review/change-dialog';
import { navigate } from '../route/route';

export type FileAction = 'create' | 'rename' | 'delete';

interface FileDialogProps {
  readonly action: FileAction;
  /** The selected file, or folder with its `/`. */
  readonly path: string;
  /** The file in the editor. */
  readonly openFile: string | undefined;
  readonly onClose: () => void;
}

function selectName({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  const name = /([^/]*?)(\.ya?ml)?$/.exec(input.value);
  if (name) input.setSelectionRange(name.index, name.index + (name[1]?.length ?? 0));
}

function refusalOf(outcome: Outcome): string | undefined {
  if (!outcome.ok) return outcome.message;
  reportOutcome(outcome);
  return undefined;
}

export function FileDialog({ action, path, openFile, onClose }: FileDialogProps): ReactNode {
  const isFolder = path.endsWith('/');

  async function create(file: string): Promise<string | undefined> {
    const outcome = await runChange('createFile', { file });
    if (outcome.ok) navigate({ file, line: undefined });
    return refusalOf(outcome);
  }

  async function rename(typed: string): Promise<string | undefined> {
    const to = isFolder ? typed.replace(/\/?$/, '/') : typed;
    const outcome = await runChange('renamePath', { from: path, to });
    const isMoved = isFolder ? openFile?.startsWith(path) : openFile === path;
    if (outcome.ok && isMoved)
      navigate({ file: to + (openFile ?? '').slice(path.length) }, { replace: true });
    return refusalOf(outcome);
  }

  function leaveDeletedFile({ edits }: Accepted): void {
    if (openFile && edits.get(openFile) === null)
      navigate({ file: undefined, line: undefined }, { replace: true });
  }

  if (action === 'delete') {
    return (
      <ChangeDialog
        title={`Delete ${shortFileName(path) || path}`}
        change={() => previewChange('deletePath', { path })}
        confirmLabel="Delete"
        onApplied={leaveDeletedFile}
        onClose={onClose}
      />
    );
  }
  const shared = { label: 'Path', input: { mono: true, autoFocus: true, onFocus: selectName }, onClose };
  return action === 'create' ? (
    <TextDialog
      {...shared}
      title="New file"
      help="A class is a .yml file under classes/. Folders are made as needed."
      confirmLabel="Create"
      initial={`${path.slice(0, path.lastIndexOf('/') + 1)}new.yml`}
      onSubmit={create}
    />
  ) : (
    <TextDialog
      {...shared}
      title={`Rename or move the ${isFolder ? 'folder' : 'file'}`}
      help="Every class list that names a moved class is updated with it."
      confirmLabel="Rename"
      initial={path.replace(/\/$/, '')}
      onSubmit={rename}
    />
  );
}
