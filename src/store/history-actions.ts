import { flushDrafts } from './drafts';
import { redo, undo } from './model-store';

// What is typed but not yet committed is the newest step, so it goes into the history first.

export function undoLastStep(): void {
  void flushDrafts().then(undo);
}

export function redoLastStep(): void {
  void flushDrafts().then(redo);
}
