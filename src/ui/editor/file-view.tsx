import { FileQuestionMark } from 'lucide-react';
import { lazy, type ReactNode, useMemo, useState } from 'react';
import type { Hits } from '../../language/hits';
import { secretSpans } from '../../language/secret-spans';
import type { FileOrigin } from '../../project/list-files';
import { Notice } from '../controls/notice';
import { EmptyState, Loading } from '../controls/states';
import { EditorFrame } from '../monaco/editor-frame';
import { usePresentation } from '../route/presented';
import { BottomPanel } from './bottom-panel';
import { HitList } from './hit-list';
import { TextActions } from './text-actions';
import type { OpenedFile } from './use-file';

/** Why a file is read-only. The user's own have no entry. */
function readOnlyReason(origin: FileOrigin, master = 'master'): string | undefined {
  return {
    own: undefined,
    lent: 'This file is lent by another repository, and is not in the download.',
    'stand-in': 'This bundled class stands in for one that the model lacks, and is not in the download.',
    derived: `This is what the ${master} would write for the node. Change its declaration instead.`,
    link: 'This path leads through a symbolic link. Edit the file that it shows.',
  }[origin];
}

const FileEditor = lazy(() => import('./file-editor'));

export function FileActions({ opened }: { readonly opened: OpenedFile }): ReactNode {
  const { file = '', text } = opened.status === 'open' ? opened : {};
  const hasSecrets = useMemo(() => secretSpans(text ?? '').length > 0, [text]);
  return (
    <TextActions
      path={file}
      hasSecrets={hasSecrets}
      read={text === undefined ? undefined : () => Promise.resolve(text)}
    />
  );
}

interface FileViewProps {
  readonly opened: OpenedFile;
  /** The node on which references are resolved. */
  readonly node: string | undefined;
  readonly changedFrom?: string;
}

/** A file of the model in the reclass editor, with the places that a search from it found. */
export function FileView({ opened, node, changedFrom }: FileViewProps): ReactNode {
  const { master } = usePresentation();
  const [found, setFound] = useState<Hits>();
  if (opened.status === 'loading') return <Loading />;
  if (opened.status === 'missing') {
    return (
      <EmptyState icon={FileQuestionMark} title="No such file">
        The model has no <code>{opened.file}</code>. It may have been renamed or deleted.
      </EmptyState>
    );
  }
  const { file, text, origin } = opened;
  const reason = readOnlyReason(origin, master);
  return (
    <>
      {reason && <Notice banner>Read-only. {reason}</Notice>}
      <EditorFrame>
        <FileEditor {...{ file, text, node, changedFrom }} readOnlyReason={reason} onFound={setFound} />
      </EditorFrame>
      {found && (
        <BottomPanel label="References" title={found.title} onClose={() => setFound(undefined)}>
          <HitList label="References" found={found} />
        </BottomPanel>
      )}
    </>
  );
}
