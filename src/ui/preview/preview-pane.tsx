import { ServerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ViewRequest } from '../../render/views/node-view';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { navigate, useRoute } from '../shell/route';
import { FilePreview } from './file-preview';
import { NodePicker } from './node-picker';
import { NodePreview } from './node-preview';
import styles from './preview-pane.module.css';
import { usePreviewSettings } from './preview-settings';
import { sectionDefault } from './section-defaults';
import { useNodeView } from './use-node-view';
import { ViewSelect } from './view-select';

/** What the model comes to on one node, beside the form that edits it. */
export default function PreviewPane({ usualNode }: { readonly usualNode?: string }): ReactNode {
  const route = useRoute();
  const { revealSecrets, formula, kubernetesVersion, kubelet } = usePreviewSettings();
  const { role, views, focus } = sectionDefault(route.section);
  const offersFiles = route.section !== 'files';
  const isChosen = route.view && (offersFiles || route.view !== 'file');
  const request: ViewRequest = {
    node: route.node ?? usualNode,
    scope: route.scope,
    role,
    views: isChosen ? [route.view] : [...views, 'pillar'],
    focus,
    revealSecrets,
    options: { formula, kubernetesVersion },
    kubelet,
  };
  const { view, isStale, error } = useNodeView(request);

  const pickers = (
    <>
      <NodePicker
        label="Node"
        hostname={view?.node.hostname}
        onPick={(node) => navigate({ node, line: undefined })}
      />
      <ViewSelect
        view={request.views[0] === 'file' ? 'file' : (view?.name ?? 'pillar')}
        views={[...(offersFiles ? ['file'] : []), ...(view?.names ?? [])]}
      />
    </>
  );

  function body(): ReactNode {
    if (request.views[0] === 'file') return <FilePreview node={view?.node.name} pickers={pickers} />;
    if (view && view.name !== 'file') {
      return <NodePreview request={request} view={view} isStale={isStale} pickers={pickers} />;
    }
    return (
      <>
        <div className={styles.bar}>{pickers}</div>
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
      </>
    );
  }

  return (
    <section className={styles.pane} aria-label="Preview">
      {body()}
    </section>
  );
}
