import { ruleExplanations } from '../../checks/all-rules';
import { domainOf } from '../../edit/clusters/change-domain';
import { cloneNetworks } from '../../edit/clusters/clone-cluster';
import { differingClusters } from '../../edit/fields/many-clusters';
import { scopeChoices, viewForm } from '../../edit/fields/view-form';
import type { EditableProject } from '../../edit/target';
import { classRows } from '../../language/class-rows';
import { completeAt } from '../../language/complete';
import { findDefinition, findUses } from '../../language/find-references';
import { searchFiles } from '../../language/hits';
import { hoverAt } from '../../language/hover';
import { why } from '../../language/why';
import { nodeForFile } from '../../project/file-context';
import { firstFile, listFiles, readFile } from '../../project/list-files';
import type { Project } from '../../project/project';
import { wantedLayers } from '../../project/wanted-layers';
import type { ClusterNode } from '../../spec/cluster-node';
import { targetOf } from '../../targets/all-targets';
import type { ClusterOptions } from '../../targets/cluster-options';
import { createCluster } from '../../targets/create-cluster';
import { createFromTable } from '../../transfer/csv/create-from-table';
import { exportNodes } from '../../transfer/csv/export-nodes';
import { type ImportArgs, planImport } from '../../transfer/csv/plan-import';
import { previewTable } from '../../transfer/csv/preview-table';
import { attempt } from '../../views/attempt';
import { enginesInUse } from '../../views/engines-in-use';
import { nextRack } from '../../views/next-rack';
import { nextNode, nodeTable, seriesEnds } from '../../views/node-table';
import { operationsOf } from '../../views/operations';
import { overviewOf } from '../../views/overview';
import { nodeView, pillarPathAt } from '../../views/preview/node-view';
import { interfaceStack } from '../../views/topology/interface-stack';
import { rackRows } from '../../views/topology/rack-rows';
import { withForm } from './forms';

interface TableArgs {
  readonly text: string;
  readonly given: Partial<ClusterOptions>;
}

interface Outline {
  readonly cluster: string | undefined;
  readonly clusters: readonly string[];
  readonly control: number;
  readonly compute: number;
}

/** What the shell shows. It stays small, since it is asked for after every edit. */
function outlineOf({ cluster, clusters, nodes }: Project): Outline {
  const count = (role: ClusterNode['role']): number =>
    nodes.filter((node) => node.role === role && node.source !== 'example').length;
  return { cluster, clusters, control: count('control'), compute: count('compute') };
}

/** What the page may ask about the model. Arguments are JSON, and answers are plain data. */
export const queries = {
  // The preview and the file editor.
  nodeView,
  pillarPathAt,
  why,
  classRows,
  // As text, by which the page sees at once that an edit has left a long list as it was.
  fileList: (project: Project) => JSON.stringify(listFiles(project)),
  readFile,
  firstFile,
  searchFiles,
  nodeForFile,
  hover: hoverAt,
  complete: completeAt,
  definition: findDefinition,
  references: findUses,

  // The shell and the screens.
  ruleExplanations,
  form: withForm(viewForm),
  differingClusters: withForm(differingClusters),
  scopeChoices,
  enginesInUse,
  newCluster: (_: Project, options: ClusterOptions) => createCluster(options),
  previewTable: (_: Project, { text, given }: TableArgs) => attempt(() => previewTable(text, given)),
  newClusterFromTable: (_: Project, { text, given }: TableArgs) => createFromTable(text, given).files,
  interfaceStack,
  overview: overviewOf,
  operations: operationsOf,
  outline: outlineOf,
  presentation: (project: Project) => {
    const { id, presentation, registration } = targetOf(project);
    return { ...presentation, target: id, canRegister: registration !== undefined };
  },

  // The nodes.
  nodeTable,
  nextNode,
  seriesEnds,
  rackRows,
  nextRack,
  registrationRules: (project: Project) => targetOf(project).registration?.rules(project),
  tryHostname: (project: Project, args: { hostname: string }) =>
    targetOf(project).registration?.tryHostname(project, args),
  exportNodes,
  planImport: (project: EditableProject, args: ImportArgs) => attempt(() => planImport(project, args)),
  clusterIdentity: (project: Project) => ({
    name: project.cluster,
    domain: domainOf(project),
    isOnly: project.clusters.length < 2,
  }),
  cloneNetworks,
  wantedLayers,
  nodeList: (project: Project) => project.nodes,
} satisfies Record<string, (project: EditableProject, args: never) => unknown>;
