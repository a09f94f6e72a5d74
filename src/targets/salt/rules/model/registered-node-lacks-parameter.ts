import { declaringSite, mappingRuleOf } from '../../../../findings/faults';
import { lackedByRealNodes, missingReferences } from '../../../../findings/missing-references';
import type { Rule } from '../../../../findings/rule';
import { addressParam } from '../../../../project/network-names';

/** The addresses that a machine reports when it registers. */
const reported = ['control', 'deploy', 'tenant', 'external'];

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
        const network = reported.find((each) => addressParam(each) === name);
        const template = network
          ? `<<node_${network}_ip>>`
          : { salt_master_host: '<<node_master_ip>>', linux_system_codename: '<<node_os>>' }[name];
        yield {
          message: `A node that registers through the class_mapping rule ${rule} gets no ${name}, so reclass would refuse it.`,
          place: declaringSite(project, node),
          cause: name,
          nodes: node.kind.nodes,
          fix: ({ file, sourcePath }) =>
            typeof template === 'string' && sourcePath
              ? {
                  label: `Set ${name} to ${template}`,
                  apply: (draft) =>
                    draft.edit(file, {
                      set: [...sourcePath.slice(0, -1), 'node_param', name, 'value_template'],
                      value: template,
                    }),
                }
              : undefined,
        };
      }
    }
  },
} satisfies Rule;
