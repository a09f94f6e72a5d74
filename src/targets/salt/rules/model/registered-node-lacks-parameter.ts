import { editFix } from '../../../../findings/edit-entry';
import { declaringSite, mappingRuleOf } from '../../../../findings/faults';
import { lackedByRealNodes, missingReferences } from '../../../../findings/missing-references';
import type { Rule } from '../../../../findings/rule';
import { addressParam } from '../../../../project/network-names';

/** The parameters that a machine can report when it registers, each with its template. */
const reported = new Map([
  ...['control', 'deploy', 'tenant', 'external'].map(
    (network) => [addressParam(network), `<<node_${network}_ip>>`] as const,
  ),
  ['salt_master_host', '<<node_master_ip>>'],
  ['linux_system_codename', '<<node_os>>'],
]);

export default {
  id: 'registered-node-lacks-parameter',
  severity: 'error',
  explanation:
    'A node that registers itself gets only the parameters that the matching class_mapping rules list under node_param. Nothing fails until such a node appears.',
  example:
    '# in infra/config.yml\nparameters:\n  reclass:\n    storage:\n      class_mapping:\n        workers:\n          expression: <<node_hostname>>__startswith__wrk\n          node_class:\n            value_template:\n            - cluster.<<node_cluster>>.kubernetes.compute',
  needsRealLayers: true,

  *checkCluster({ project, samples }) {
    const lacked = lackedByRealNodes(samples);
    for (const node of samples.filter(({ listing }) => listing.source === 'example')) {
      const rule = mappingRuleOf(project, node);
      for (const { subject = '' } of missingReferences(node)) {
        if (lacked.has(subject)) continue;
        const name = subject.replace(/^_param:/, '');
        const value = reported.get(name);
        yield {
          message: `A node that registers through the class_mapping rule ${rule} gets no ${name}, so reclass would refuse it.`,
          place: declaringSite(project, node),
          cause: name,
          nodes: node.kind.nodes,
          fix: ({ file, sourcePath }) => {
            if (value === undefined || !sourcePath) return undefined;
            const set = [...sourcePath.slice(0, -1), 'node_param', name, 'value_template'];
            return editFix(`Set ${name} to ${value}`, file, { set, value });
          },
        };
      }
    }
  },
} satisfies Rule;
