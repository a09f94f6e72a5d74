import { YamlEditError } from '../yaml/edit';
import { type Change, Draft } from './draft';
import { syncNodeFiles } from './nodes/sync-node-files';
import { type Outcome, Refusal } from './outcome';
import type { EditableProject } from './target';

/** The text edits that a change comes to, or why it is refused. The project is left as it is. */
export function applyChange<A>(project: EditableProject, change: Change<A>, args: A): Outcome {
  return changeDraft(new Draft(project), change, args);
}

/** As `applyChange`, for a caller that wants the draft's project afterwards. */
export function changeDraft<A>(draft: Draft, change: Change<A>, args: A): Outcome {
  try {
    const label = change(draft, args);
    syncNodeFiles(draft);
    const { edits, tables, cluster, notes } = draft;
    return { ok: true, label, edits, tables, cluster, notes };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, message: error.message, place: error.place };
    if (error instanceof YamlEditError) return { ok: false, message: error.message };
    throw error;
  }
}
