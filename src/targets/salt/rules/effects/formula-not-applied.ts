import type { CheckedNode } from '../../../../findings/checked-node';
import { editFix } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keySite } from '../../../../findings/trace';
import { keyName } from '../../../../findings/wording';

/** The sections that only a formula's own states read. Its other keys may be meant for other formulas. */
const sections = Object.entries({
  bind: ['server', 'client'],
  bird: ['server'],
  docker: ['host', 'client', 'registry', 'swarm'],
  etcd: ['server'],
  haproxy: ['proxy'],
  iptables: ['service'],
  keepalived: ['cluster'],
  kubernetes: ['master', 'pool'],
  linux: ['system', 'network', 'storage'],
  logrotate: ['server'],
  nfs: ['server', 'client'],
  nginx: ['server'],
  ntp: ['client', 'server'],
  opencontrail: ['compute', 'control', 'config'],
  openssh: ['server', 'client'],
  rsyslog: ['client', 'server'],
  telegraf: ['agent'],
}).flatMap(([formula, names]) => names.map((name) => [formula, name] as const));

const applies = (node: CheckedNode, formula: string): boolean =>
  node.resolved.applications.some((name) => name.split('.')[0] === formula);

export default {
  id: 'formula-not-applied',
  severity: 'warning',
  explanation:
    'A highstate runs only the formulas among a node’s applications, so the pillar of any other does nothing. Usually a class of the system or service layer is missing. Settings in a shared class are fine as long as one of its nodes has the formula.',
  example: 'parameters:\n  ntp:\n    client:\n      enabled: true',
  needsRealLayers: true,
  ownFilesOnly: true,

  *checkCluster({ project, samples }) {
    for (const node of samples.filter(({ isSound }) => isSound)) {
      for (const section of sections) {
        const [formula] = section;
        const enabled = [...section, 'enabled'];
        if (!node.isOn(section) || applies(node, formula)) continue;
        const isOn = node.isOn(enabled);
        if (!isOn && node.value(enabled) !== undefined) continue;
        const path = isOn ? enabled : section;
        const { file } = keySite(project, node.resolved, path);
        const servesOthers = samples.some(
          (other) => applies(other, formula) && other.resolved.mergeOrder.includes(file),
        );
        if (servesOthers && !isOn) continue;
        yield {
          message: `${keyName(section)} is set, but ${formula} is not among the node’s applications, so a highstate does not apply it.`,
          path,
          isAboutKey: true,
          nodes: node.kind.nodes,
          fix: (site) =>
            isOn
              ? editFix(`Add ${formula} to the applications`, site.file, {
                  append: ['applications'],
                  value: formula,
                })
              : undefined,
        };
      }
    }
  },
} satisfies Rule;
