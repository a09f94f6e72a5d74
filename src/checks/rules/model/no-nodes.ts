import type { Rule } from '../../../findings/rule';
import { clusterFolder } from '../../../project/class-names';
import { configFile } from '../../../reclass/settings';
import { positionAt } from '../../../yaml/locate';

export default {
  id: 'no-nodes',
  severity: 'error',
  explanation:
    'Nearly every check needs a pillar, and so a node: a file in the folder of nodes, or one that a Salt master declares. In a repository of several clusters, this is a warning for each that has none.',
  example: '# reclass-config.yml, where there is no such folder\nnodes_uri: hosts',

  *checkCluster({ project: { nodes, inventory, cluster, clusters } }) {
    if (nodes.length > 0) return;
    const { nodesFolder, baseFolder } = inventory.settings;
    if (clusters.length > 1) {
      const file = [...inventory.files.keys()].find((path) => path.startsWith(clusterFolder(cluster ?? '')));
      const message = `The cluster ${cluster} has no node, so little of it is checked: no file under ${nodesFolder}/ uses it, and no Salt master declares one.`;
      yield { message, severity: 'warning', place: { file: file ?? configFile, line: 1 }, nodes: [] };
      return;
    }
    const config = inventory.files.get(configFile) ?? '';
    const offset = config.search(/^(inventory_base|nodes)_uri\b/m);
    const [first = configFile] = inventory.classNames.flatMap((name) => inventory.classFile(name) ?? []);
    const hint =
      baseFolder === '.' ? '' : ` inventory_base_uri is ${baseFolder}: open a folder that holds it.`;
    yield {
      message: `No node was found, so little is checked: there is no .yml file under ${nodesFolder}/, and no Salt master declares one.${hint}`,
      place:
        offset < 0 ? { file: first, line: 1 } : { file: configFile, line: positionAt(config, offset).line },
      nodes: [],
    };
  },
} satisfies Rule;
