import { soundFamilies } from '../../../findings/checked-node';
import { renameKey } from '../../../findings/edit-entry';
import { isSlip, nearest } from '../../../findings/nearest';
import type { Rule } from '../../../findings/rule';
import { suggesting } from '../../../findings/wording';
import { pythonStr } from '../../../yaml/python';
import { isMapping, type Scalar } from '../../../yaml/value';
import { referencedParameters } from '../../facts/referenced-parameters';

export default {
  id: 'misspelt-parameter',
  severity: 'warning',
  explanation:
    'A parameter that nothing refers to, and whose name is a slip away from one that is in use, was probably meant to override that one.',
  example: 'parameters:\n  _param:\n    kubelet_fail_on_swp: false',
  needsRealLayers: true,
  ownFilesOnly: true,

  *checkCluster({ project, samples }) {
    const used = referencedParameters(project);
    const described = project.target.keys.children?._param?.children ?? {};
    const seen = new Set<Scalar>();
    for (const { node, nodes } of soundFamilies(samples)) {
      const params = node.value(['_param']);
      if (!isMapping(params)) continue;
      let rivals: string[] | undefined;
      for (const key of params.keys()) {
        const name = pythonStr(key);
        // A numbered name belongs to a series, and a name that we know is read by people if not by references.
        if (used.has(name) || seen.has(key) || /\d/.test(name) || Object.hasOwn(described, name)) continue;
        const near = nearest(
          name,
          (rivals ??= [...params.keys()].map(String).filter((each) => used.has(each))),
        );
        if (!near?.isCertain || !isSlip(name, near.name)) {
          seen.add(key);
          continue;
        }
        yield {
          message: `Nothing refers to the parameter ${name}, so it has no effect${suggesting(near.name)}`,
          path: ['_param', name],
          isAboutKey: true,
          nodes,
          fix: renameKey(near.name),
        };
      }
    }
  },
} satisfies Rule;
