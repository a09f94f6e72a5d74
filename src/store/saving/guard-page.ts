import { flushDrafts } from '../drafts';
import { hasWaitingChanges } from '../run-change';
import { useSaveState } from './save-state';
import { useUnsaved } from './unsaved';

/** Saves typed text when the user turns away, and has the browser ask before unsaved work is closed. */
export function guardPage(): void {
  document.addEventListener('visibilitychange', () => document.hidden && void flushDrafts());
  addEventListener('beforeunload', (event) => {
    void flushDrafts();
    const isSaved = useSaveState.getState().status === 'saved' && useUnsaved.getState().size === 0;
    if (!isSaved || hasWaitingChanges()) event.preventDefault();
  });
}
