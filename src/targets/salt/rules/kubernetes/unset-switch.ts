import type { Rule } from '../../../../findings/rule';
import { keyName } from '../../../../findings/wording';
import { activeRoles } from '../../engines-in-use';
import type { RoleName } from '../../render/kubernetes/roles';

const switches: [RoleName, string, string][] = [
  [
    'master',
    'container',
    'the API server, scheduler and controller manager run as static pods instead of services',
  ],
  ['pool', 'container', 'kube-proxy runs as a static pod instead of a service'],
  ['master', 'unschedulable', 'control nodes are tainted and take no ordinary pods'],
];

export default {
  id: 'unset-switch',
  severity: 'warning',
  explanation:
    'The formula’s defaults for container and unschedulable are texts, which count as true whatever they say. Set both, as the usual system layer does.',
  example:
    '# with a system layer that leaves container out\nparameters:\n  kubernetes:\n    pool:\n      enabled: true',
  needsRealLayers: true,

  *checkSettings(node) {
    for (const [role, name, effect] of switches) {
      const path = ['kubernetes', role, name];
      if (!activeRoles(node.pillar).includes(role) || node.value(path) !== undefined) continue;
      yield {
        message: `${keyName(path)} is not set, which the formula takes as true, so ${effect}.`,
        path,
        cause: name,
      };
    }
  },
} satisfies Rule;
