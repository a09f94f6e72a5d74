import { type CheckedNode, soundKubelets } from '../../../findings/checked-node';
import type { Rule } from '../../../findings/rule';
import { parseVersion } from '../../../spec/kubernetes-version';

const versionOf = ({ spec }: CheckedNode): string => spec.kubernetesVersion?.value ?? '';
const minorOf = (node: CheckedNode): number => parseVersion(versionOf(node))?.minor ?? NaN;

export default {
  id: 'version-skew',
  severity: 'warning',
  explanation:
    'A kubelet may not be of a later minor version than the API server, nor more than two behind it (three from 1.28). API servers may be one apart.',
  example: '# in kubernetes/compute.yml\nparameters:\n  _param:\n    kubernetes_version: v1.12.3',

  *checkCluster({ samples }) {
    const nodes = soundKubelets(samples).filter((node) => minorOf(node) >= 0);
    const servers = nodes.filter(({ spec }) => spec.role === 'control');
    for (const node of nodes) {
      const isControl = node.spec.role === 'control';
      const server = servers.find((each) => {
        const lag = minorOf(each) - minorOf(node);
        return isControl ? lag > 1 : lag < 0 || lag > (minorOf(each) >= 28 ? 3 : 2);
      });
      if (!server) continue;
      yield {
        message: `${isControl ? 'An API server' : 'A kubelet'} of ${versionOf(node)} is not supported with the API server ${versionOf(server)} of ${server.hostname}.`,
        path: node.spec.kubernetesVersion?.path,
        part: (text) => text.includes(versionOf(node)),
        nodes: node.kind.nodes,
      };
    }
  },
} satisfies Rule;
