import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortFileName } from '../controls/short-file-name';
import { originLabels } from '../files/file-origins';
import { useFileList } from '../files/use-file';
import { navigate } from '../shell/route';
import { Picker, PickerList } from './picker';
import styles from './preview-pane.module.css';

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
