import { applyFix, applySafeFixes, silenceFinding } from '../../checks/apply-fix';
import { removeCluster } from '../../edit/clusters/remove-cluster';
import { renameCluster } from '../../edit/clusters/rename-cluster';
import type { Change } from '../../edit/draft';
import { resetFormField, runFormAction, setFormField } from '../../edit/fields/change-form';
import { createFile, deletePath, renamePath, revertRename } from '../../edit/files/file-changes';
import { allWithinCluster } from '../../edit/within-cluster';
import { setEngine } from '../../targets/salt/engine/set-engine';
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
