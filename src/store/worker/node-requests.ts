import { addNetwork } from '../../cluster/addresses/add-network';
import { setEtcdNetwork } from '../../cluster/addresses/etcd-network';
import { moveNetwork } from '../../cluster/addresses/move-network';
import { removeNetwork } from '../../cluster/addresses/remove-network';
import { addNodeSeries } from '../../cluster/nodes/add-many';
import { addNodes } from '../../cluster/nodes/add-nodes';
import { addGroup, removeGroup, renameGroup } from '../../cluster/nodes/groups';
import { attempt, nextNode, nodeTable, seriesEnds } from '../../cluster/nodes/node-table';
import {
  addRegistrationRule,
  registrationRules,
  removeRegistrationRule,
  tryHostname,
} from '../../cluster/nodes/registration';
import { removeNodes } from '../../cluster/nodes/remove-nodes';
import { resetOverrides } from '../../cluster/nodes/scope-file';
import { updateNodes } from '../../cluster/nodes/update-nodes';
import type { Project } from '../../cluster/project';
import { changeDomain, domainOf } from '../../cluster/rename/change-domain';
import { cloneCluster } from '../../cluster/rename/clone-cluster';
import { cloneNetworks } from '../../cluster/rename/free-subnets';
import { exportNodes } from '../../transfer/csv/export-nodes';
import { importNodes } from '../../transfer/csv/import-nodes';
import { type ImportArgs, planImport } from '../../transfer/csv/plan-import';

export const nodeQueries = {
  nodeTable,
  nextNode,
  seriesEnds,
  registrationRules,
  tryHostname,
  exportNodes,
  planImport: (project: Project, args: ImportArgs) => attempt(() => planImport(project, args)),
  clusterIdentity: (project: Project) => ({
    name: project.cluster,
    domain: domainOf(project),
    isOnly: project.clusters.length < 2,
  }),
  cloneNetworks,
};

export const nodeChanges = {
  addNodes,
  addNodeSeries,
  updateNodes,
  removeNodes,
  resetOverrides,
  importNodes,
  addGroup,
  renameGroup,
  removeGroup,
  addRegistrationRule,
  removeRegistrationRule,
  addNetwork,
  moveNetwork,
  removeNetwork,
  setEtcdNetwork,
  changeDomain,
  cloneCluster,
};
