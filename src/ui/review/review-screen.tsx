import { FileArchive, FileDiff, GitCompareArrows, Pencil, Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { editsBetween, type Files } from '../../reclass/files';
import { useFolder } from '../../store/folder/folder-sync';
import { commitEdits, commitModel, useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { Button } from '../controls/button';
import { Screen } from '../controls/layout';
import { shortFileName } from '../controls/short-file-name';
import { EmptyState } from '../controls/states';
import { Tabs } from '../controls/tabs';
import { reportOutcome, toast } from '../controls/toast';
import { useJob } from '../controls/use-job';
import { countOf } from '../controls/words';
import { downloadPatch, downloadZip } from '../download/downloads';
import { RevealButton } from '../editor/text-actions';
import { usePreviewSettings } from '../route/preview-settings';
import { navigate } from '../route/route';
import { changesSinceOpened, withCarriedReverted } from './changes-since-opened';
import { NodeEffects } from './diff-view';
import type { ChangedFile } from './file-changes';
import { FileDiffs } from './file-diffs';

const noFiles: Files = new Map();

async function revert(change: ChangedFile): Promise<void> {
  const { file, from, before } = change;
  const label = `Revert ${shortFileName(file)}`;
  const { workspace } = useModelStore.getState();
  if (!workspace) return;
  if (!workspace.model.files.has(file) && !workspace.baseline.has(file))
    commitModel(label, () => withCarriedReverted(workspace, change));
  else if (from === undefined) commitEdits(label, new Map([[file, before ?? null]]));
  else if (!reportOutcome(await runChange('revertRename', { file, from, text: before ?? '' }))) return;
  toast(`Reverted ${shortFileName(file)}. Undo brings the change back.`, 'success');
}

function FileButtons({ change }: { readonly change: ChangedFile }): ReactNode {
  const readOnly = useModelStore((state) => state.readOnly);
  const isText = useModelStore((state) => state.workspace?.model.files.has(change.file));
  const edit = (): void => navigate({ section: 'files', file: change.file });
  return (
    <>
      <Button size="small" variant="ghost" icon={Pencil} disabled={!isText} onClick={edit}>
        Edit
      </Button>
      <Button
        size="small"
        variant="ghost"
        icon={Undo2}
        disabled={readOnly}
        onClick={() => void revert(change)}
      >
        Revert this file
      </Button>
    </>
  );
}

/** What has changed since the model was opened, and what that does to the nodes. */
export default function ReviewScreen(): ReactNode {
  const workspace = useModelStore((state) => state.workspace);
  const [baseline, files] = [workspace?.baseline ?? noFiles, workspace?.model.files ?? noFiles];
  const hasFolder = useFolder((folder) => folder.name !== undefined);
  const since = hasFolder ? 'last saved' : workspace?.origin === 'new' ? 'created' : 'opened';
  const revealSecrets = usePreviewSettings((settings) => settings.revealSecrets);
  const changes = useMemo(() => (workspace ? changesSinceOpened(workspace) : []), [workspace]);
  const earlier = useMemo(
    () => ({ backwards: [...editsBetween(files, baseline)], revealSecrets }),
    [baseline, files, revealSecrets],
  );
  const job = useJob('diff', earlier, { enabled: earlier.backwards.length > 0 });
  const [tab, setTab] = useState<'files' | 'effect'>('files');
  const diff = job.state.status === 'done' ? job.state.result : undefined;

  const actions = (
    <>
      {changes.length > 0 && <RevealButton />}
      <Button icon={FileDiff} disabled={changes.length === 0} onClick={() => void downloadPatch()}>
        Download patch
      </Button>
      <Button icon={FileArchive} onClick={() => void downloadZip()}>
        Download whole zip
      </Button>
    </>
  );
  const reach =
    diff && `, reaching ${diff.affectedNodes.toLocaleString('en')} of ${countOf(diff.allNodes, 'node')}`;
  const description =
    changes.length === 0
      ? `What has changed since the model was ${since}, and what that does to the nodes.`
      : `${countOf(changes.length, 'file')} changed since the model was ${since}${reach ?? ''}.`;

  return (
    <Screen section="review" size="fill" description={description} actions={actions}>
      {changes.length === 0 ? (
        <EmptyState icon={GitCompareArrows} title="Nothing has changed">
          Every file is as it was when the model was {since}.
          {hasFolder && (
            <>
              {' '}
              For what is saved but not committed, run <code>cluster-model diff HEAD .</code> in the folder.
            </>
          )}
        </EmptyState>
      ) : (
        <Tabs
          label="Review"
          value={tab}
          onChange={setTab}
          tabs={[
            { value: 'files', label: 'Changed files', count: changes.length },
            { value: 'effect', label: 'Effect on nodes', count: diff?.affectedNodes },
          ]}
        >
          {tab === 'files' ? (
            <FileDiffs changes={changes} actions={(change) => <FileButtons change={change} />} />
          ) : (
            <NodeEffects job={job} />
          )}
        </Tabs>
      )}
    </Screen>
  );
}
