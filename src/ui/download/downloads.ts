// The zip is made here in the page, from code that is loaded already, so that the model can be had
// without a worker or the network.
import { create } from 'zustand';
import type { Finding } from '../../findings/finding';
import { flushDraftsInTime, refusedDrafts } from '../../store/drafts';
import { withinTime } from '../../store/within-time';
import { settledFindings, useFindings } from '../../store/findings-store';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import type { ZipKind } from '../../transfer/download/pack';
import type { Workspace } from '../../transfer/workspace';
import { writeZip } from '../../transfer/zip/write-zip';
import { toast } from '../controls/toast';
import { safeFileName, saveFile } from './save-file';
import { zipEntries } from './zip-entries';

/** What is to be saved, made from the model as it is. */
type Make = (name: string, workspace: Workspace) => Made | undefined | Promise<Made | undefined>;

interface Made {
  readonly fileName: string;
  readonly content: Parameters<typeof saveFile>[1];
  /** Those that the user might not expect it to give away. */
  readonly filesWithSecrets?: readonly string[];
  readonly advice?: string;
  /** Why it lacks the deployment folder. */
  readonly notDeployable?: string;
  readonly warning?: string;
}

export interface DownloadQuestion {
  readonly errors: readonly Finding[];
  readonly filesWithSecrets: readonly string[];
  readonly notDeployable?: string;
  readonly goAhead: () => void;
}

/** The header's button shows the progress and the question, wherever the download was asked for. */
export const useDownload = create<{ isBusy?: boolean; question?: DownloadQuestion }>(() => ({}));

const checkMs = 8000;

function save({ fileName, content, advice, warning }: Made): void {
  saveFile(fileName, content);
  if (advice) toast(advice);
  if (warning) toast(warning, 'warning');
  const refused = refusedDrafts();
  if (refused.length > 0)
    toast(`The download lacks what you typed and the model refused: ${refused.join(', ')}.`, 'warning');
}

async function download(make: Make): Promise<void> {
  if (useDownload.getState().isBusy) return;
  useDownload.setState({ isBusy: true });
  const { id } = useModelStore.getState();
  let question: DownloadQuestion | undefined;
  try {
    await flushDraftsInTime();
    const findings = (await withinTime(checkMs, settledFindings())) ?? useFindings.getState().findings;
    const errors = findings.filter(({ severity }) => severity === 'error');
    const open = useModelStore.getState();
    const made = open.id === id && open.workspace && (await make(safeFileName(open.name), open.workspace));
    if (!made) return;
    const { filesWithSecrets = [], notDeployable } = made;
    if (errors.length + filesWithSecrets.length === 0 && !notDeployable) save(made);
    else question = { errors, filesWithSecrets, notDeployable, goAhead: () => save(made) };
  } catch (error) {
    toast(`The download failed: ${messageOf(error)}`, 'error');
  } finally {
    useDownload.setState({ question }, true);
  }
}

export function downloadZip(kind: ZipKind = 'whole'): Promise<void> {
  return download(async (name, workspace) => {
    const { entries, ...lacks } = await zipEntries(workspace, kind);
    return { fileName: `${name}${kind === 'site' ? '-site' : ''}.zip`, content: writeZip(entries), ...lacks };
  });
}

export function downloadPatch(): Promise<void> {
  return download(async (name, workspace) => {
    const { writePatch } = await import('../../transfer/download/patch');
    const { text, filesWithSecrets, advice } = writePatch(workspace);
    if (text) return { fileName: `${name}.patch`, content: text, filesWithSecrets, advice };
    toast('No file has changed, so there is no patch.');
    return undefined;
  });
}
