// The zip is made here in the page, from code that is loaded already, so that it needs neither a
// worker nor the network.
import { refusedDrafts } from '../../store/drafts';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import { flushDraftsInTime } from '../../store/saving/time-limit';
import { packWorkspace, type ZipKind } from '../../transfer/download/pack';
import type { Workspace } from '../../transfer/workspace';
import { writeZip } from '../../transfer/zip/write-zip';
import { toast } from '../controls/toast';
import { safeFileName, saveFile } from './save-file';

async function download(save: (name: string, workspace: Workspace) => unknown): Promise<void> {
  const { id } = useModelStore.getState();
  await flushDraftsInTime();
  const open = useModelStore.getState();
  try {
    if (open.id !== id || !open.workspace) return;
    await save(safeFileName(open.name), open.workspace);
    const refused = refusedDrafts();
    if (refused.length > 0)
      toast(`The download lacks what you typed and the model refused: ${refused.join(', ')}.`, 'warning');
  } catch (error) {
    toast(`The download failed: ${messageOf(error)}`, 'error');
  }
}

export function downloadZip(kind: ZipKind = 'whole'): Promise<void> {
  return download((name, workspace) =>
    saveFile(`${name}${kind === 'site' ? '-site' : ''}.zip`, writeZip(packWorkspace(workspace, kind))),
  );
}

export function downloadPatch(): Promise<void> {
  return download(async (name, workspace) => {
    const { writePatch } = await import('../../transfer/download/patch');
    const patch = writePatch(workspace);
    if (patch) saveFile(`${name}.patch`, patch);
    else toast('No file has changed, so there is no patch.');
  });
}
