import { changeDomain, domainOf } from '../../edit/clusters/change-domain';
import { cloneCluster } from '../../edit/clusters/clone-cluster';
import { cloneNetworks } from '../../edit/clusters/free-subnets';
import { addNetwork } from '../../edit/networks/add-network';
import { moveNetwork } from '../../edit/networks/move-network';
import { removeNetwork } from '../../edit/networks/remove-network';
import { addNodeSeries } from '../../edit/nodes/add-many';
import { addNodes } from '../../edit/nodes/add-nodes';
import { addGroup, removeGroup, renameGroup } from '../../edit/nodes/groups';
import { attempt, nextNode, nodeTable, seriesEnds } from '../../views/node-table';
import {
  addRegistrationRule,
  registrationRules,
  removeRegistrationRule,
  tryHostname,
} from '../../targets/salt/nodes/registration';
import { removeNodes } from '../../edit/nodes/remove-nodes';
import { resetOverrides } from '../../edit/nodes/scope-file';
import { updateNodes } from '../../edit/nodes/update-nodes';
import type { Project } from '../../project/project';
import { setEtcdNetwork } from '../../targets/salt/nodes/etcd-network';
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
