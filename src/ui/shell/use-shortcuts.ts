import { useEffect } from 'react';
import { redoLastStep, undoLastStep } from '../../store/drafts';
import { useFolder } from '../../store/folder/folder-sync';
import { save } from '../folder/save';

export const modifierLabel = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** Dialogs and search boxes hold text that is not the model's, and Monaco routes its own undo. */
function hasOwnUndo(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('[role=dialog], [type=search], .monaco-editor') !== null;
}

export function useShortcuts(setPaletteOpen: (open: boolean) => void): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
      const key = event.key.toLowerCase();
      if (key === 'k' && !event.shiftKey) setPaletteOpen(true);
      else if (key === 's' && useFolder.getState().name !== undefined) void save();
      else if (hasOwnUndo(event.target)) return;
      else if (key === 'y' || (key === 'z' && event.shiftKey)) redoLastStep();
      else if (key === 'z') undoLastStep();
      else return;
      event.preventDefault();
      event.stopPropagation();
    }
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, [setPaletteOpen]);
}
