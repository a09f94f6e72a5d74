import { editFix } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { isAtLeast } from '../../../../spec/kubernetes-version';
import { renderTarget } from '../../render/detect';
import { apiServerFlag, apiServers, controlPlace } from '../control-plane';

const path = apiServerFlag('admission-control');

export default {
  id: 'no-node-restriction',
  severity: 'warning',
  explanation:
    'Without the NodeRestriction plugin, one kubelet’s credentials can change every node and pod. Name it in admission-control, which adds to the formula’s own list: enable-admission-plugins beside that flag stops the API server.',
  example:
    'parameters:\n  kubernetes:\n    master:\n      apiserver:\n        daemon_opts:\n          admission-control: AlwaysPullImages',

  *checkCluster({ project, samples }) {
    for (const node of apiServers(samples)) {
      const plugins = node.text(path)?.split(',').filter(Boolean) ?? [];
      // The plugin came with Kubernetes 1.7.
      if (plugins.includes('NodeRestriction') || !isAtLeast(renderTarget(node.pillar).version, 7)) continue;
      const value = [...plugins, 'NodeRestriction'].join();
      yield {
        message: 'The API server runs without NodeRestriction, so any kubelet may change any node or pod.',
        path,
        place: plugins.length > 0 ? undefined : controlPlace(project),
        nodes: node.kind.nodes,
        fix: ({ file, sourcePath = ['parameters', ...path] }) =>
          editFix('Turn NodeRestriction on', file, { set: sourcePath, value }),
      };
    }
  },
} satisfies Rule;
