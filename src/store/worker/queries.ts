import { ruleExplanations } from '../../checks/all-rules';
import { scopeChoices } from '../../edit/fields/scope-choices';
import { viewForm } from '../../edit/fields/view-form';
import type { Project } from '../../project/project';
import { wantedLayers } from '../../project/wanted-layers';
import { targetOf } from '../../targets/all-targets';
import type { ClusterOptions } from '../../targets/cluster-options';
import { createCluster } from '../../targets/create-cluster';
import { enginesInUse } from '../../targets/salt/engine/engine-form';
import { overviewOf } from '../../views/overview';
import { interfaceStack } from '../../views/topology/interface-stack';
import { editorQueries } from './editor-queries';
import { withForm } from './forms';
import { nodeQueries } from './node-requests';
import { outlineOf } from './outline';

/** What the page may ask about the model. Arguments are JSON, and answers are plain data. */
export const queries = {
  ...editorQueries,
  ruleExplanations,
  form: withForm(viewForm),
  scopeChoices,
  enginesInUse,
  newCluster: (_: Project, options: ClusterOptions) => createCluster(options),
  interfaceStack,
  overview: overviewOf,
  outline: outlineOf,
  presentation: (project: Project) => ({ target: project.target.id, ...targetOf(project).presentation }),
  ...nodeQueries,
  wantedLayers,
  nodeList: (project: Project) => project.nodes,
} satisfies Record<string, (project: Project, args: never) => unknown>;
