import { ruleExplanations } from '../../checks/all-rules';
import { wantedLayers } from '../../cluster/open/wanted-layers';
import type { Project } from '../../cluster/project';
import { scopeChoices } from '../../cluster/fields/scope-choices';
import { viewForm } from '../../cluster/fields/view-form';
import { enginesInUse } from '../../cluster/engines/engine-form';
import { createCluster } from '../../cluster/scaffold/create-cluster';
import type { ClusterOptions } from '../../cluster/scaffold/options';
import { editorQueries } from './editor-queries';
import { withForm } from './forms';
import { interfaceStack } from '../../cluster/topology/interface-stack';
import { overviewOf } from '../../render/overview';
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
  ...nodeQueries,
  wantedLayers,
  nodeList: (project: Project) => project.nodes,
} satisfies Record<string, (project: Project, args: never) => unknown>;
