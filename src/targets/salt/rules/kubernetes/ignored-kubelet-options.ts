import { editFix } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, shown } from '../../../../findings/wording';
import { entriesOf } from '../../../../yaml/plain';
import { pythonStr, sameValue } from '../../../../yaml/python';
import type { Path } from '../../../../yaml/value';
import { activeRoles } from '../../engines-in-use';
import { renderTarget } from '../../render/detect';
import { refusedFlags } from '../../render/kubelet/refused-flags';

const optionsOf = (role: string): Path => ['kubernetes', role, 'kubelet', 'daemon_opts'];

export default {
  id: 'ignored-kubelet-options',
  severity: 'warning',
  explanation:
    'A control node has one kubelet file. Formula 2018.11 fills it from kubernetes:master and ignores kubernetes:pool:kubelet:daemon_opts; the older revisions do the opposite.',
  example:
    'parameters:\n  kubernetes:\n    pool:\n      kubelet:\n        daemon_opts:\n          max-pods: 60',
  needsRealLayers: true,

  *checkCluster({ samples }) {
    const computes = samples.filter(({ spec }) => spec.role === 'compute');
    for (const node of samples.filter((each) => each.isSound && activeRoles(each.pillar).length === 2)) {
      const { formula, version } = renderTarget(node.pillar);
      const [read, ignored] = formula === '2018.11' ? ['master', 'pool'] : ['pool', 'master'];
      for (const [flag, value] of entriesOf(node.value(optionsOf(ignored)))) {
        const path = [...optionsOf(ignored), flag];
        const inEffect = node.value([...optionsOf(read), flag]);
        // Another value for control nodes is a choice, provided that the ignored one serves compute nodes.
        const servesOthers = computes.some((compute) => sameValue(compute.value(path) ?? null, value));
        if (inEffect !== undefined && (servesOthers || sameValue(inEffect, value))) continue;
        const isRefused = (): boolean =>
          refusedFlags('kubelet', [{ name: flag, value: pythonStr(value) }], version.minor).some(
            ({ topic }) => topic !== 'conflict',
          );
        yield {
          message: `Control nodes ignore ${keyName(optionsOf(ignored))}, so their kubelet does not get --${flag}=${shown(value)}.`,
          path,
          isAboutKey: true,
          nodes: node.kind.nodes,
          fix: ({ raw }, project) => {
            const file = project.roleFile('control');
            if (!file || raw === undefined || inEffect !== undefined || isRefused()) return undefined;
            const edit = { set: ['parameters', ...optionsOf(read), flag], value: raw };
            return editFix(`Set ${flag} under ${read} too`, file, edit);
          },
        };
      }
    }
  },
} satisfies Rule;
