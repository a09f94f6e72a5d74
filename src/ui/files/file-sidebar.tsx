import { FilePlus, PenLine, ReplaceAll, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { previewChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { IconButton } from '../controls/button';
import { SearchInput, TextBox } from '../controls/inputs';
import { Loading } from '../controls/states';
import { HitList } from '../editor/hit-list';
import { useFileList } from '../editor/use-file';
import { ChangeDialog } from '../review/change-dialog';
import { usePreviewSettings } from '../route/preview-settings';
import { type FileAction, FileDialog } from './file-dialogs';
import { FileTree } from './file-tree';
import bars from '../controls/pane.module.css';
import styles from './files-screen.module.css';

function Replace(searched: { readonly search: string; readonly revealSecrets: boolean }): ReactNode {
  const [replacement, setReplacement] = useState('');
  const [isReviewing, setReviewing] = useState(false);
  return (
    <div className={styles.replace}>
      <TextBox
        type="search"
        aria-label="Replace with"
        placeholder="Replace with"
        value={replacement}
        onChange={(event) => setReplacement(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          // Or else the same key would press the dialog's first button.
          event.preventDefault();
          setReviewing(true);
        }}
      />
      <IconButton icon={ReplaceAll} label="Replace in all files" onClick={() => setReviewing(true)} />
      {isReviewing && (
        <ChangeDialog
          title={`Replace “${searched.search}” with “${replacement}”`}
          confirmLabel="Replace"
          change={() => previewChange('replaceInFiles', { ...searched, replacement })}
          onClose={() => setReviewing(false)}
        />
      )}
    </div>
  );
}

/** The tree with its actions, or the results of a search in all files. */
export function FileSidebar({ file }: { readonly file: string | undefined }): ReactNode {
  const [search, setSearch] = useState('');
  const [action, setAction] = useState<{ name: FileAction; path: string }>();
  const [selection, setSelection] = useState<{ path: string; beside: string | undefined }>();
  const readOnly = useModelStore((state) => state.readOnly);
  const revealSecrets = usePreviewSettings((settings) => settings.revealSecrets);
  const files = useFileList();
  const { data: found } = useQuery(
    'searchFiles',
    { search, revealSecrets },
    { enabled: search !== '', keepPrevious: true },
  );

  const selected = selection && selection.beside === file && !search ? selection.path : file;
  const isWithin = (path: string): boolean =>
    selected?.endsWith('/') ? path.startsWith(selected) : path === selected;
  const canChange = !readOnly && files?.some((each) => each.origin === 'own' && isWithin(each.file));
  const { data: ownFile = '' } = useQuery('firstFile', undefined);
  // A new file starts beside the selection, or among the cluster's classes where that is not the model's own.
  const start = (name: FileAction): void => setAction({ name, path: (canChange && selected) || ownFile });

  return (
    <div className={bars.pane}>
      <div className={bars.bar}>
        <h1 className={styles.title}>Files</h1>
        <IconButton icon={FilePlus} label="New file" disabled={readOnly} onClick={() => start('create')} />
        <IconButton
          icon={PenLine}
          label="Rename or move"
          disabled={!canChange}
          onClick={() => start('rename')}
        />
        <IconButton icon={Trash2} label="Delete" disabled={!canChange} onClick={() => start('delete')} />
      </div>
      <SearchInput
        className={styles.search}
        aria-label="Search in all files"
        placeholder="Search in all files"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {search && !readOnly && <Replace search={search} revealSecrets={revealSecrets} />}
      {search && (found ? <HitList label="Search results" found={found} /> : <Loading />)}
      {!search && !files && <Loading />}
      {!search && files && (
        <FileTree
          files={files}
          file={file}
          selected={selected}
          onSelect={(path) => setSelection({ path, beside: file })}
          onAction={(name) => canChange && start(name)}
        />
      )}
      {action && (
        <FileDialog
          action={action.name}
          path={action.path}
          openFile={file}
          onClose={() => setAction(undefined)}
        />
      )}
    </div>
  );
}
