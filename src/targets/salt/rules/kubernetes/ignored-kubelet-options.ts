import { originOf } from '../../../../edit/sources';
import { editFix } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { keyName, shown } from '../../../../findings/wording';
import { classOfFile, ownerOfClass, sharedClasses } from '../../../../project/class-names';
import { entriesOf } from '../../../../yaml/plain';
import { pythonStr, sameValue } from '../../../../yaml/python';
import type { Path } from '../../../../yaml/value';
import { activeRoles } from '../../engines-in-use';
import { repeatRackFlag } from '../../kubelet/node-traits';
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

  *checkCluster({ project, samples }) {
    const computes = samples.filter(({ spec }) => spec.role === 'compute');
    for (const node of samples.filter((each) => each.isSound && activeRoles(each.pillar).length === 2)) {
      const { formula, version } = renderTarget(node.pillar);
      const [read, ignored] = formula === '2018.11' ? ['master', 'pool'] : ['pool', 'master'];
      for (const [flag, value] of entriesOf(node.value(optionsOf(ignored)))) {
        const path = [...optionsOf(ignored), flag];
        const inEffect = node.value([...optionsOf(read), flag]);
        if (inEffect !== undefined && sameValue(inEffect, value)) continue;
        const classOf = (role: string): string =>
          classOfFile(originOf(project, node.resolved, [...optionsOf(role), flag])?.file ?? '');
        const rack = ownerOfClass(classOf(ignored), 'racks');
        // Another value for control nodes is a choice, provided that the ignored one serves compute nodes.
        // A rack's is meant for both roles.
        const isChoice = rack
          ? sharedClasses([classOf(read)]).length === 0
          : computes.some((compute) => sameValue(compute.value(path) ?? null, value));
        if (inEffect !== undefined && isChoice) continue;
        const isRefused = (): boolean =>
          refusedFlags('kubelet', [{ name: flag, value: pythonStr(value) }], version.minor).some(
            ({ topic }) => topic !== 'conflict',
          );
        yield {
          message: `Control nodes ignore ${keyName(optionsOf(ignored))}, so their kubelet does not get --${flag}=${shown(value)}.`,
          path,
          isAboutKey: true,
          nodes: node.kind.nodes,
          fix: ({ raw }) => {
            const label = `Set ${flag} under ${read} too`;
            if (rack && read === 'master' && !isRefused())
              return { label, apply: (draft) => repeatRackFlag(draft, rack, flag) };
            const file = project.roleFile('control');
            if (rack || !file || raw === undefined || inEffect !== undefined || isRefused()) return undefined;
            const edit = { set: ['parameters', ...optionsOf(read), flag], value: raw };
            return editFix(label, file, edit);
          },
        };
      }
    }
  },
} satisfies Rule;
