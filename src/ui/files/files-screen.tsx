import { PanelRight } from 'lucide-react';
import { lazy, type ReactNode, useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { IconButton } from '../controls/button';
import { NodePicker } from '../controls/node-picker';
import { PanelBoundary } from '../controls/panel-boundary';
import { FileActions, FileView } from '../editor/file-view';
import { useFile } from '../editor/use-file';
import { navigate, useRoute } from '../route/route';
import { FileSidebar } from './file-sidebar';
import bars from '../controls/pane.module.css';
import shell from '../controls/split.module.css';
import styles from './files-screen.module.css';

const PreviewPane = lazy(() => import('../preview/preview-pane'));

/** Every file of the model, in an editor that knows reclass. */
export default function FilesScreen(): ReactNode {
  const { file, node: picked } = useRoute();
  const [hasPreview, setHasPreview] = useState(false);
  const { data: first, revision } = useQuery('firstFile', undefined, { enabled: !file });
  const isCurrent = useModelStore((state) => !file && state.revision === revision);
  const { data: node } = useQuery('nodeForFile', { file, node: picked }, { keepPrevious: true });
  const opened = useFile(file);

  useEffect(() => {
    if (first && isCurrent) navigate({ file: first }, { replace: true });
  }, [first, isCurrent]);

  return (
    <Group className={styles.screen}>
      <Panel id="tree" minSize={200} defaultSize={260} groupResizeBehavior="preserve-pixel-size">
        <FileSidebar file={file} />
      </Panel>
      <Separator className={shell.separator} aria-label="Width of the file tree" />
      <Panel id="editor" minSize={280}>
        <section className={bars.pane} aria-label="Editor">
          <div className={bars.bar}>
            <code className={styles.path} title={file}>
              <bdi>{file}</bdi>
            </code>
            {!hasPreview && (
              <NodePicker
                label="Node for values"
                hostname={node?.hostname}
                onPick={(name) => navigate({ node: name, line: undefined })}
              />
            )}
            <FileActions opened={opened} />
            <IconButton
              icon={PanelRight}
              label="Preview beside the file"
              aria-pressed={hasPreview}
              onClick={() => setHasPreview(!hasPreview)}
            />
          </div>
          <FileView opened={opened} node={node?.name} />
          <p className={bars.hint}>
            F12 definition · Shift+F12 references · Ctrl+Space complete · F8 next problem
          </p>
        </section>
      </Panel>
      {hasPreview && (
        <>
          <Separator className={shell.separator} aria-label="Width of the preview" />
          <Panel id="preview" minSize={320} defaultSize="36%">
            <PanelBoundary name="The preview">
              <PreviewPane usualNode={node?.name} />
            </PanelBoundary>
          </Panel>
        </>
      )}
    </Group>
  );
}
