import { type ReactNode, useState } from 'react';
import { useFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { useSaveState } from '../../store/saving/save-state';
import { saveAgain, takeOver } from '../../store/saving/session';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { downloadZip } from '../download/downloads';
import { FolderBanners } from '../folder/folder-banners';
import { LayersBanner, OmissionsBanner } from '../open/banners';
import { PersistenceNotice } from '../start/persistence-notice';

function StorageBanner(): ReactNode {
  const { status, problem } = useSaveState();
  const hasFolder = useFolder((folder) => folder.name !== undefined);
  if (status !== 'failed') return !hasFolder && <PersistenceNotice banner />;
  const actions = (
    <>
      <Button size="small" onClick={() => void saveAgain()}>
        Try again
      </Button>
      <Button size="small" variant="primary" onClick={() => void downloadZip()}>
        Download now
      </Button>
    </>
  );
  return (
    <Notice banner tone="error" actions={actions}>
      <strong>Your changes are not saved.</strong> {problem} Download the model before you close this tab.
    </Notice>
  );
}

function ReadOnlyBanner({ id }: { readonly id: string }): ReactNode {
  const rescuedAs = useSaveState((state) => state.rescuedAs);
  const [isWaiting, setWaiting] = useState(false);
  function take(): void {
    setWaiting(true);
    void takeOver(id).then(() => setWaiting(false));
  }
  return (
    <Notice
      banner
      tone={rescuedAs ? 'warning' : 'info'}
      actions={
        <Button size="small" disabled={isWaiting} onClick={take}>
          Take over
        </Button>
      }
    >
      <strong>This model was opened for editing in another tab.</strong> It is read-only here until you take
      over.
      {rescuedAs && ` Your last edits here were not yet saved, and are kept as the model “${rescuedAs}”.`}
    </Notice>
  );
}

export function ModelBanners(): ReactNode {
  const readOnlyId = useModelStore((state) => state.readOnly && state.id);
  return (
    <section aria-label="About this model">
      {readOnlyId ? <ReadOnlyBanner id={readOnlyId} /> : <StorageBanner />}
      {!readOnlyId && <FolderBanners />}
      <LayersBanner />
      <OmissionsBanner />
    </section>
  );
}
