import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Picker, PickerList } from '../controls/picker';
import { shortFileName } from '../controls/short-file-name';
import { originLabels } from '../editor/file-origins';
import { useFileList } from '../editor/use-file';
import { navigate } from '../route/route';
import styles from '../controls/pane.module.css';

function FileList({ onClose }: { readonly onClose: () => void }): ReactNode {
  const files = useFileList();
  const entries = files?.map(({ file, origin }) => ({
    label: file,
    detail: originLabels[origin]?.badge,
    icon: FileText,
    run: () => navigate({ view: 'file', file, line: undefined }),
  }));
  return <PickerList noun="file" entries={entries} onClose={onClose} />;
}

export function FilePicker({ file }: { readonly file: string | undefined }): ReactNode {
  return (
    <Picker label="File" value={file ? shortFileName(file) : '…'} icon={FileText} className={styles.grow}>
      {(close) => <FileList onClose={close} />}
    </Picker>
  );
}
