import { ArrowLeftRight, FileX } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import { askWorker } from '../../store/use-query';
import type { ViewOption } from '../../targets/offered-view';
import type { NodeView, ViewRequest } from '../../views/preview/node-view';
import type { Path } from '../../yaml/value';
import { IconButton } from '../controls/button';
import { Select } from '../controls/inputs';
import { NodePicker } from '../controls/node-picker';
import { EmptyState, Loading } from '../controls/states';
import { TextActions } from '../editor/text-actions';
import { DiffView, EditorFrame } from '../monaco/editor-frame';
import { usePresentation } from '../route/presented';
import { usePreviewSettings } from '../route/preview-settings';
import { ClassTree } from './class-tree';
import { ExplainPanel } from './explain-panel';
import { PaneContent } from './pane-content';
import { useNodeView } from './use-node-view';
import { ScopeNotice, ViewNotices } from './view-notices';
import { describeView } from './view-select';
import styles from '../controls/pane.module.css';

/** What a file is rendered for. A choice here changes the preview, never the model. */
function ViewOptions({ options }: { readonly options: readonly ViewOption[] }): ReactNode {
  const chosen = usePreviewSettings((settings) => settings.choices);
  return (
    <div className={styles.subBar}>
      {options.map(({ id, label, choices }) => (
        <label key={id} className={styles.option}>
          <span>{label}</span>
          <Select
            value={chosen?.[id] ?? choices[0]?.value}
            choices={choices}
            onChange={({ target }) =>
              usePreviewSettings.setState({ choices: { ...chosen, [id]: target.value || undefined } })
            }
          />
        </label>
      ))}
    </div>
  );
}

const ViewEditor = lazy(() => import('./view-editor'));

interface NodePreviewProps {
  readonly request: ViewRequest;
  readonly view: NodeView;
  readonly isStale: boolean;
  readonly changedFrom: string | undefined;
}

function compareWith(node: string | undefined): void {
  usePreviewSettings.setState({ compareWith: node });
}

function Comparison({ view, other }: { view: NodeView; other: NodeView }): ReactNode {
  const { label } = describeView(view.name, usePresentation());
  return (
    <DiffView
      label={`${label} of ${view.node.hostname} and ${other.node.hostname}`}
      before={view.content?.text ?? ''}
      after={other.content?.text ?? ''}
      language={view.content?.language ?? other.content?.language ?? 'plaintext'}
    />
  );
}

function verdictOn(view: NodeView, other: NodeView): string {
  const lacking = [view, other].filter(({ content }) => content?.text === undefined);
  if (lacking.length > 0) return `No such file on ${lacking.map(({ node }) => node.hostname).join(' or ')}`;
  if (view.content?.text !== other.content?.text) return `− ${view.node.hostname}, + ${other.node.hostname}`;
  return view.content?.hasSecrets ? 'The same, masked secrets aside' : 'The same on both';
}

/** Something worked out for a node: its pillar, its classes or a rendered file. */
export function NodePreview({ request, view, isStale, changedFrom }: NodePreviewProps): ReactNode {
  const { node, name, content } = view;
  const { writer } = usePresentation();
  const otherName = usePreviewSettings((settings) => settings.compareWith);
  const exact = { ...request, node: node.name, views: [name] };
  const other = useNodeView(otherName ? { ...exact, node: otherName } : undefined);
  const [explained, setExplained] = useState<{ path: Path; view: string }>();
  const explainedPath = explained?.view === name && !otherName ? explained.path : undefined;

  async function readRealText(): Promise<string> {
    const isMasked = content?.hasSecrets && !isStale;
    const real = isMasked ? await askWorker('nodeView', { ...exact, revealSecrets: true }) : view;
    return real?.content?.text ?? '';
  }

  function body(): ReactNode {
    if (otherName) {
      // The other node's answer comes later, and until then is that for the last view.
      return other.view?.name === name ? <Comparison view={view} other={other.view} /> : <Loading />;
    }
    if (name === 'classes') return <ClassTree node={node} />;
    if (content?.text !== undefined) {
      return (
        <EditorFrame>
          <ViewEditor
            view={view}
            explained={explainedPath}
            changedFrom={changedFrom}
            // A stale text's lines no longer match the pillar.
            onExplain={(path) => isStale || setExplained({ path, view: name })}
          />
        </EditorFrame>
      );
    }
    return (
      <EmptyState icon={FileX} title={`No such file on ${node.hostname}`}>
        {content
          ? `${writer} stops before it writes this file.`
          : 'Nothing in this node’s pillar asks for it.'}
      </EmptyState>
    );
  }

  const actions = (
    <>
      <IconButton
        icon={ArrowLeftRight}
        label="Compare with another node"
        aria-pressed={Boolean(otherName)}
        onClick={() => compareWith(otherName ? undefined : view.neighbour)}
      />
      <TextActions
        path={content?.fileName ?? name}
        hasSecrets={Boolean(content?.hasSecrets || other.view?.content?.hasSecrets)}
        read={content?.text === undefined ? undefined : readRealText}
      />
    </>
  );

  return (
    <PaneContent actions={actions}>
      {otherName && (
        <div className={styles.subBar}>
          <span className={styles.muted}>Against</span>
          <NodePicker label="Compared with" hostname={other.view?.node.hostname} onPick={compareWith} />
          <span className={styles.muted} role="status">
            {other.view && verdictOn(view, other.view)}
          </span>
        </div>
      )}
      {content?.options && <ViewOptions options={content.options} />}
      <ScopeNotice node={node} />
      <ViewNotices view={view} isStale={isStale} />
      {other.view && other.view.node.name !== node.name && (
        <ViewNotices view={other.view} isStale={other.isStale} beside={view} />
      )}
      {body()}
      {explainedPath && (
        <ExplainPanel
          node={node}
          path={explainedPath}
          onExplain={(path) => setExplained({ path, view: name })}
          onClose={() => setExplained(undefined)}
        />
      )}
      {name === 'pillar' && !explainedPath && !otherName && (
        <p className={styles.hint}>Click a key, or press Enter on it, to see why it has its value.</p>
      )}
    </PaneContent>
  );
}
