import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../store/use-query';
import { shortFileName } from '../controls/place-link';
import { originLabels } from '../files/file-origins';
import { navigate } from '../shell/route';
import { Picker, PickerList } from './picker';
import styles from './preview-pane.module.css';

function FileList({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { data: files } = useQuery('fileList', undefined);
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
    <Picker label="File" value={file ? shortFileName(file) : 'None'} icon={FileText} className={styles.grow}>
      {(close) => <FileList onClose={close} />}
    </Picker>
  );
}
