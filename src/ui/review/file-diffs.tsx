import { FileDiff, FileMinus, FilePlus, FileSymlink } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { shortFileName } from '../controls/short-file-name';
import { VirtualList } from '../controls/virtual-list';
import { DiffView } from '../monaco/editor-frame';
import { languageOf } from '../monaco/language-of';
import { usePreviewSettings } from '../route/preview-settings';
import { type ChangedFile, countLines, kindOf, maskedSides } from './file-changes';
import styles from './file-diffs.module.css';

const icons = { added: FilePlus, deleted: FileMinus, changed: FileDiff, renamed: FileSymlink };

function ChangeRow({ change }: { readonly change: ChangedFile }): ReactNode {
  const { added, removed } = useMemo(() => countLines(change), [change]);
  const kind = kindOf(change);
  const Icon = icons[kind];
  return (
    <>
      <Icon aria-hidden className={styles[kind]} />
      <span className={styles.name} title={change.file}>
        {shortFileName(change.file)}
      </span>
      <span className="visually-hidden">, {kind},</span>
      {added > 0 && <code className={styles.added}>+{added}</code>}
      {removed > 0 && <code className={styles.deleted}>−{removed}</code>}
    </>
  );
}

interface FileDiffsProps {
  readonly changes: readonly ChangedFile[];
  /** Buttons for the file that is shown. */
  readonly actions?: (change: ChangedFile) => ReactNode;
}

/** Changed files in a list, and the chosen one's diff. It fills its parent. */
export function FileDiffs({ changes, actions }: FileDiffsProps): ReactNode {
  const revealSecrets = usePreviewSettings((settings) => settings.revealSecrets);
  const [chosen, setChosen] = useState<string>();
  const active = Math.max(
    0,
    changes.findIndex(({ file }) => file === chosen),
  );
  const shown = changes[active];
  const [before = '', after = ''] = useMemo(
    () => (!shown || revealSecrets ? [shown?.before, shown?.after] : maskedSides(shown)),
    [shown, revealSecrets],
  );
  if (!shown) return null;
  const choose = ({ file }: ChangedFile): void => setChosen(file);
  return (
    <div className={styles.diffs}>
      <div className={styles.files}>
        <VirtualList label="Changed files" items={changes} active={active} onMove={choose} onChoose={choose}>
          {(change) => <ChangeRow change={change} />}
        </VirtualList>
      </div>
      <div className={styles.diff}>
        <div className={styles.bar}>
          <code className={styles.name}>
            {shown.file}
            {shown.from && <span className={styles.changed}> (was {shown.from})</span>}
          </code>
          {actions?.(shown)}
        </div>
        <DiffView
          label={`Changes to ${shown.file}`}
          before={before}
          after={after}
          language={languageOf(shown.file)}
        />
      </div>
    </div>
  );
}
