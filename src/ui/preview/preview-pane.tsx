import { ServerOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { withAnswer } from '../../store/use-query';
import type { NodeView, ViewRequest } from '../../views/preview/node-view';
import { NodePicker } from '../controls/node-picker';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { usePresentation } from '../route/presented';
import { usePreviewSettings } from '../route/preview-settings';
import { navigate, useRoute } from '../route/route';
import { sections } from '../route/sections';
import { FilePreview } from './file-preview';
import { NodePreview } from './node-preview';
import { PaneContent } from './pane-content';
import { useNodeView } from './use-node-view';
import { ViewSelect } from './view-select';
import styles from '../controls/pane.module.css';

interface FollowedView {
  readonly name: string;
  /** Its text before the edit. */
  readonly before: string;
}

/**
 * A form may feed several files, as routes and DNS do. This gives the one that the last edit changed, and
 * what to call with each view that arrives.
 */
function useFollowedView(context: string): [FollowedView | undefined, (view: NodeView) => void] {
  const [state, setState] = useState<{ context: string; view: NodeView; followed?: FollowedView }>();
  const known = state?.context === context ? state : undefined;

  function observe(view: NodeView): void {
    if (view === state?.view) return;
    const old = known?.view.node.name === view.node.name ? known.view.candidates : view.candidates;
    const changed = [...view.candidates.keys()].filter((name) => old.get(name) !== view.candidates.get(name));
    const name = changed.includes(view.name) ? undefined : changed[0];
    setState({
      context,
      view,
      followed: name === undefined ? known?.followed : { name, before: old.get(name) ?? '' },
    });
  }
  return [known?.followed, observe];
}

/** What the model comes to on one node, beside the form that edits it. */
export default function PreviewPane({ usualNode }: { readonly usualNode?: string }): ReactNode {
  const route = useRoute();
  const { revealSecrets, choices } = usePreviewSettings();
  const { views = [], focus } = usePresentation().screens[route.section] ?? {};
  const offersFiles = route.section !== 'files';
  const isChosen = route.view && (offersFiles || route.view !== 'file');
  const [followed, observe] = useFollowedView(route.section);
  const request: ViewRequest = {
    node: route.node ?? usualNode,
    scope: route.scope,
    role: sections[route.section].role,
    views: isChosen ? [route.view] : [...(followed ? [followed.name] : []), ...views, 'pillar'],
    focus,
    revealSecrets,
    choices,
  };
  const { view, isStale, error } = useNodeView(request);
  if (view && !isChosen && !isStale) observe(view);

  const showsFile = request.views[0] === 'file';

  function content(): ReactNode {
    if (showsFile) return <FilePreview node={view && view.node} />;
    if (view && view.name !== 'file')
      return (
        <NodePreview
          request={request}
          view={view}
          isStale={isStale}
          changedFrom={!isChosen && followed?.name === view.name ? followed.before : undefined}
        />
      );
    return (
      <PaneContent>
        {error && (
          <Notice banner tone="error">
            The preview failed. {error}
          </Notice>
        )}
        {view === null && (
          <EmptyState icon={ServerOff} title="No node to preview">
            Add a node, and its pillar and files appear here.
          </EmptyState>
        )}
        {view !== null && !error && <Loading />}
      </PaneContent>
    );
  }

  // The pickers stay mounted whatever is shown, so that they keep the focus.
  return (
    <section className={styles.preview} aria-label="Preview">
      <div className={styles.bar}>
        <NodePicker
          label="Node"
          hostname={view === null ? 'None' : view?.node.hostname}
          prepare={(node, pick) => void withAnswer('nodeView', { ...request, node }, pick)}
          onPick={(node) => navigate({ node, line: undefined })}
        />
        <ViewSelect
          view={(isChosen || showsFile ? request.views[0] : view?.name) ?? 'pillar'}
          views={[...(offersFiles ? ['file'] : []), ...(view?.names ?? [])]}
        />
      </div>
      {content()}
    </section>
  );
}
