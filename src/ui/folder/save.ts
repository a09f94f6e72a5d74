import { useMemo } from 'react';
import { create } from 'zustand';
import { refusedDrafts } from '../../store/drafts';
import { type Saved, saveToFolder, useFolder } from '../../store/folder/folder-sync';
import { messageOf } from '../../store/message-of';
import { useModelStore } from '../../store/model-store';
import { countUnsaved } from '../../transfer/folder/changes-to-save';
import { toast } from '../controls/toast';
import { countOf } from '../controls/words';

export const useSaving = create(() => ({ isBusy: false, showsConflicts: false }));

/** Zero for a model without a folder. */
export function useUnsavedCount(): number {
  const hasFolder = useFolder((folder) => folder.name !== undefined);
  const workspace = useModelStore((state) => hasFolder && state.workspace);
  return useMemo(() => (workspace ? countUnsaved(workspace) : 0), [workspace]);
}

function report({ count, exposed, notDeployed }: Saved): void {
  const { name } = useFolder.getState();
  if (count > 0) toast(`Saved ${countOf(count, 'file')} in ${name}.`, 'success');
  else toast(`${name} has all your changes already.`);
  if (notDeployed) toast(`deploy/ is out of date: do not run it. ${notDeployed.split('\n')[0]}`, 'warning');
  if (exposed.length > 0)
    toast(`A browser cannot make a new file private. Run chmod 600 on ${exposed.join(', ')}.`, 'warning');
  const refused = refusedDrafts();
  if (refused.length > 0)
    toast(`The folder lacks what you typed and the model refused: ${refused.join(', ')}.`, 'warning');
}

export async function save(): Promise<void> {
  if (useSaving.getState().isBusy) return;
  useSaving.setState({ isBusy: true });
  try {
    const saved = await saveToFolder();
    if (saved) report(saved);
    else useSaving.setState({ showsConflicts: true });
  } catch (error) {
    toast(`Not saved. ${messageOf(error)} Your edits are kept in this browser.`, 'error');
  } finally {
    useSaving.setState({ isBusy: false });
  }
}
