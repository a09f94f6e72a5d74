import { applyFix, applySafeFixes, silenceFinding } from '../../checks/apply-fix';
import { moveToVersion } from '../../checks/next-version';
import { changeDomain } from '../../edit/clusters/change-domain';
import { cloneCluster } from '../../edit/clusters/clone-cluster';
import { removeCluster } from '../../edit/clusters/remove-cluster';
import { renameCluster } from '../../edit/clusters/rename-cluster';
import { type Change, Draft } from '../../edit/draft';
import { resetFormField, runFormAction, setFormField } from '../../edit/fields/change-form';
import { inChosenClusters } from '../../edit/fields/many-clusters';
import { createFile, deletePath, renamePath, revertRename } from '../../edit/files/file-changes';
import { addNodeSeries } from '../../edit/nodes/add-many';
import { addNodes } from '../../edit/nodes/add-nodes';
import { addGroup, removeGroup, renameGroup } from '../../edit/nodes/groups';
import { removeNodes } from '../../edit/nodes/remove-nodes';
import { resetOverrides } from '../../edit/nodes/scope-file';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { Refusal } from '../../edit/outcome';
import { addRack, removeRack, renameRack } from '../../edit/racks/rack-changes';
import { allWithinCluster } from '../../edit/within-cluster';
import { replaceInFiles } from '../../language/replace-in-files';
import { targetOf } from '../../targets/all-targets';
import type { Registration } from '../../targets/registration';
import { switchEngine } from '../../targets/switch-engine';
import { importNodes } from '../../transfer/csv/import-nodes';
import { withForm } from './forms';

function registrationOf({ before }: Draft): Registration {
  const { label, registration } = targetOf(before);
  if (!registration) throw new Refusal(`In a ${label} model, nodes cannot register themselves.`);
  return registration;
}

/** The changes that the page may make. */
export const changes = {
  createFile,
  renamePath,
  revertRename,
  deletePath,
  applyFix,
  applySafeFixes,
  silenceFinding,
  replaceInFiles,
  renameCluster,
  removeCluster,
  setField: withForm(inChosenClusters(setFormField)),
  resetField: withForm(inChosenClusters(resetFormField)),
  runAction: withForm(inChosenClusters(runFormAction)),
  ...allWithinCluster({
    setEngine: switchEngine,
    addNodes,
    addNodeSeries,
    updateNodes,
    removeNodes,
    resetOverrides,
    importNodes,
    addGroup,
    renameGroup,
    removeGroup,
    addRack,
    renameRack,
    removeRack,
    addRegistrationRule: (draft: Draft, args: Parameters<Registration['addRule']>[1]) =>
      registrationOf(draft).addRule(draft, args),
    removeRegistrationRule: (draft: Draft, args: { name: string }) =>
      registrationOf(draft).removeRule(draft, args),
    changeDomain,
    moveToVersion,
    cloneCluster,
  }),
} satisfies Record<string, Change<never>>;
