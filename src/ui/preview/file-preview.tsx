import { FileText, FolderTree, LocateFixed } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { editsBetween } from '../../reclass/files';
import type { ClusterNode } from '../../spec/cluster-node';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { IconButton } from '../controls/button';
import { Picker, PickerList } from '../controls/picker';
import { shortFileName } from '../controls/short-file-name';
import { FileActions, FileView } from '../editor/file-view';
import { useFile, useFileList } from '../editor/use-file';
import { navigate, useRoute } from '../route/route';
import { PaneContent } from './pane-content';
import styles from '../controls/pane.module.css';

interface LastEdit {
  readonly file: string;
  readonly before: string;
}

/** The file that changed last, undo included, since `context` was entered. `preferred` wins a tie. */
function useLastEdit(context: string, preferred: string | undefined): LastEdit | undefined {
  const [last, setLast] = useState<LastEdit & { context: string }>();
  useEffect(
    () =>
      useModelStore.subscribe((state, previous) => {
        const [before, after] = [previous.workspace?.model.files, state.workspace?.model.files];
        if (!before || !after || before === after) return;
        // Classes sort ahead of the node files that follow from them.
        const changed = [...editsBetween(before, after).keys()].filter((file) => after.has(file)).sort();
        setLast((shown) => {
          const file = [preferred, shown?.file].find((each) => each && changed.includes(each)) ?? changed[0];
          return file === undefined ? shown : { context, file, before: before.get(file) ?? '' };
        });
      }),
    [context, preferred],
  );
  return last?.context === context ? last : undefined;
}

function FileList({ onPick }: { readonly onPick: (file: string) => void }): ReactNode {
  const entries = useFileList()?.map(({ file, origin }) => ({
    label: file,
    detail: origin === 'own' ? undefined : origin,
  }));
  return <PickerList noun="file" entries={entries} onPick={onPick} />;
}

/** The file that the user picked, or else whichever was last changed. */
export function FilePreview({ node }: { readonly node: ClusterNode | null | undefined }): ReactNode {
  const { file: picked, line, section, node: pickedNode } = useRoute();
  const isAboutNodes = section === 'control' || section === 'compute';
  const { data: first } = useQuery('firstFile', undefined, { enabled: !picked });
  const usual = isAboutNodes && node !== null ? node?.file : first;
  const lastEdit = useLastEdit(`${section} ${pickedNode}`, usual);
  const exists = useModelStore(({ workspace }) => lastEdit && workspace?.model.files.has(lastEdit.file));
  const file = picked ?? (exists ? lastEdit?.file : usual);
  const opened = useFile(file);
  return (
    <PaneContent actions={<FileActions opened={opened} />}>
      <div className={styles.subBar}>
        <Picker
          label="File"
          value={file ? shortFileName(file) : '…'}
          icon={FileText}
          className={styles.grow}
          list={FileList}
          onPick={(chosen) => navigate({ view: 'file', file: chosen, line: undefined })}
        />
        <IconButton
          icon={LocateFixed}
          label="Follow the file that each edit changes"
          aria-pressed={!picked}
          onClick={() => navigate({ file: picked ? undefined : file, line: undefined })}
        />
        <IconButton
          icon={FolderTree}
          label="Open in Files"
          disabled={!file}
          onClick={() => navigate({ section: 'files', file, line })}
        />
      </div>
      <FileView opened={opened} node={node?.name} changedFrom={picked ? undefined : lastEdit?.before} />
    </PaneContent>
  );
}
