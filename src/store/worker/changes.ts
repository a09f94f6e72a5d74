import { applyFix, applySafeFixes, silenceFinding } from '../../checks/apply-fix';
import type { Change } from '../../cluster/draft';
import { setEngine } from '../../cluster/engines/set-engine';
import { resetFormField, runFormAction, setFormField } from '../../cluster/fields/change-form';
import { createFile, deletePath, renamePath } from '../../cluster/files/file-changes';
import { withForm } from './forms';
import { nodeChanges } from './node-requests';

/** The changes that the page may make. */
export const changes = {
  createFile,
  renamePath,
  deletePath,
  applyFix,
  applySafeFixes,
  silenceFinding,
  setEngine,
  ...nodeChanges,
  setField: withForm(setFormField),
  resetField: withForm(resetFormField),
  runAction: withForm(runFormAction),
} satisfies Record<string, Change<never>>;
