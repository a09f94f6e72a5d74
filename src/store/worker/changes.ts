import { applyFix, applySafeFixes, silenceFinding } from '../../checks/apply-fix';
import type { Change } from '../../cluster/draft';
import { setEngine } from '../../cluster/engines/set-engine';
import { resetFormField, runFormAction, setFormField } from '../../cluster/fields/change-form';
import { createFile, deletePath, renamePath, revertRename } from '../../cluster/files/file-changes';
import { removeCluster } from '../../cluster/rename/remove-cluster';
import { renameCluster } from '../../cluster/rename/rename-cluster';
import { allWithinCluster } from '../../cluster/within-cluster';
import { withForm } from './forms';
import { nodeChanges } from './node-requests';

/** The changes that the page may make. */
export const changes = {
  createFile,
  renamePath,
  revertRename,
  deletePath,
  applyFix,
  applySafeFixes,
  silenceFinding,
  renameCluster,
  removeCluster,
  ...allWithinCluster({
    setEngine,
    ...nodeChanges,
    setField: withForm(setFormField),
    resetField: withForm(resetFormField),
    runAction: withForm(runFormAction),
  }),
} satisfies Record<string, Change<never>>;
