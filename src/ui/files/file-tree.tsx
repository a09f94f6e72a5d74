import { ChevronDown, ChevronRight, FileText } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import type { ListedFile } from '../../project/list-files';
import { editsBetween } from '../../reclass/files';
import { useFindings } from '../../store/findings-store';
import { useModelStore } from '../../store/model-store';
import { Badge } from '../controls/notice';
import { VirtualList } from '../controls/virtual-list';
import { countOf } from '../controls/words';
import { navigate } from '../route/route';
import { folderTree, pathsTo, type TreeRow, treeRows } from './tree-rows';
import styles from './files-screen.module.css';

interface Marks {
  isChanged?: boolean;
  problems?: number;
  hasErrors?: boolean;
}

/** By path. A folder bears the marks of all that it holds. */
function useMarks(): ReadonlyMap<string, Marks> {
  const workspace = useModelStore((state) => state.workspace);
  const findings = useFindings((state) => state.findings);
  return useMemo(() => {
    const marks = new Map<string, Marks>();
    function mark(file: string, update: (old: Marks) => Marks): void {
      for (const path of pathsTo(file))
        marks.set(path, { ...marks.get(path), ...update(marks.get(path) ?? {}) });
    }
    const changed = workspace ? editsBetween(workspace.baseline, workspace.model.files).keys() : [];
    for (const file of changed) mark(file, () => ({ isChanged: true }));
    for (const { file, severity } of findings) {
      mark(file, ({ problems = 0, hasErrors }) => ({
        problems: problems + 1,
        hasErrors: hasErrors || severity === 'error',
      }));
    }
    return marks;
  }, [workspace, findings]);
}

function RowContent({ row, marks = {} }: { row: TreeRow; marks: Marks | undefined }): ReactNode {
  const Icon = row.isOpen === undefined ? FileText : row.isOpen ? ChevronDown : ChevronRight;
  const { isChanged, problems, hasErrors } = row.isOpen ? {} : marks;

  return (
    <>
      <Icon aria-hidden className={styles.rowIcon} />
      <span className={styles.name}>{row.name}</span>
      {row.origin !== 'own' && <span className={styles.origin}>{row.origin}</span>}
      {isChanged && <span className={styles.changed} role="img" aria-label="changed" title="Changed" />}
      {problems && (
        <Badge tone={hasErrors ? 'error' : 'warning'} role="img" aria-label={countOf(problems, 'problem')}>
          {problems}
        </Badge>
      )}
    </>
  );
}

interface FileTreeProps {
  readonly files: readonly ListedFile[];
  /** The file in the editor. */
  readonly file: string | undefined;
  /** The highlighted file or folder. */
  readonly selected: string | undefined;
  readonly onSelect: (path: string) => void;
  readonly onAction: (action: 'rename' | 'delete') => void;
}

export function FileTree({ files, file, selected, onSelect, onAction }: FileTreeProps): ReactNode {
  const [folders, setFolders] = useState({ shown: '', open: new Set<string>() });
  if (file !== undefined && file !== folders.shown) {
    setFolders({ shown: file, open: new Set([...folders.open, ...pathsTo(file)]) });
  }
  const tree = useMemo(() => folderTree(files), [files]);
  const rows = useMemo(() => treeRows(tree, (path) => folders.open.has(path)), [tree, folders]);
  const marks = useMarks();
  const active = rows.findIndex(({ path }) => path === selected);

  function choose({ path, isOpen }: TreeRow): void {
    onSelect(path);
    if (isOpen === undefined) return navigate({ file: path, line: undefined });
    const open = new Set(folders.open);
    if (!open.delete(path)) open.add(path);
    setFolders({ ...folders, open });
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    const row = rows[active];
    if (!row) return;
    if (key === 'F2') onAction('rename');
    else if (key === 'Delete') onAction('delete');
    else if (key === (row.isOpen ? 'ArrowLeft' : 'ArrowRight') && row.isOpen !== undefined) choose(row);
    else if (key === 'ArrowRight' && row.isOpen) onSelect(rows[active + 1]?.path ?? row.path);
    else if (key === 'ArrowLeft') {
      onSelect(rows.findLast(({ depth }, index) => index < active && depth < row.depth)?.path ?? row.path);
    }
  }

  return (
    <VirtualList
      label="Files"
      role="tree"
      items={rows}
      active={active}
      onMove={({ path }) => onSelect(path)}
      onChoose={choose}
      onKeyDown={onKeyDown}
      rowProps={({ path, depth, isOpen }) => ({
        title: path,
        'aria-level': depth + 1,
        'aria-expanded': isOpen,
        'aria-current': path === file,
        'aria-posinset': undefined,
        'aria-setsize': undefined,
        style: { paddingLeft: 4 + depth * 12 },
      })}
    >
      {(row) => <RowContent row={row} marks={marks.get(row.path)} />}
    </VirtualList>
  );
}
