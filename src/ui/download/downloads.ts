// The zip is made here in the page, from code that is loaded already, so that it needs neither a
// worker nor the network.
import { create } from 'zustand';
import type { Finding } from '../../checks/finding';
import { refusedDrafts } from '../../store/drafts';
import { settledFindings, useFindings } from '../../store/findings-store';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import { flushDraftsInTime, withinTime } from '../../store/saving/time-limit';
import { packWorkspace, type ZipKind } from '../../transfer/download/pack';
import type { Workspace } from '../../transfer/workspace';
import { writeZip } from '../../transfer/zip/write-zip';
import { toast } from '../controls/toast';
import { safeFileName, saveFile } from './save-file';

type Save = (name: string, workspace: Workspace) => unknown;

export interface DownloadQuestion {
  readonly errors: readonly Finding[];
  readonly goAhead: () => Promise<void>;
}

/** The header's button shows the progress and the question, wherever the download was asked for. */
export const useDownload = create<{ isBusy?: boolean; question?: DownloadQuestion }>(() => ({}));

const checkMs = 8000;

async function saveModel(id: string | undefined, save: Save): Promise<void> {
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

async function download(save: Save): Promise<void> {
  if (useDownload.getState().isBusy) return;
  useDownload.setState({ isBusy: true });
  const { id } = useModelStore.getState();
  await flushDraftsInTime();
  const findings = (await withinTime(checkMs, settledFindings())) ?? useFindings.getState().findings;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const goAhead = (): Promise<void> => saveModel(id, save);
  if (errors.length === 0) await goAhead();
  const mustAsk = errors.length > 0 && useModelStore.getState().id === id;
  useDownload.setState(mustAsk ? { question: { errors, goAhead } } : {}, true);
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
