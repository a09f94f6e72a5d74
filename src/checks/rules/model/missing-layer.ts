import { positionAt } from '../../../yaml/locate';
import type { Rule } from '../../rule';
import { listed } from '../../wording';

export default {
  id: 'missing-layer',
  severity: 'warning',
  explanation:
    'A repository usually lacks classes/system and classes/service. The editor stands its own classes in for them, and leaves out the checks that need the real ones. Add the layers to have everything checked.',
  example: '# in a model without classes/system\nclasses:\n- system.linux.system.single',

  *checkCluster({ project, nodes }) {
    const folders = project.missingLayers.map((layer) => `classes/${layer}`);
    const pattern = new RegExp(`^[^#\\n]*\\b(${project.missingLayers.join('|')})\\.\\w`, 'm');
    const affected = nodes.filter((node) => node.kind.isApproximate);
    for (const file of affected[0]?.resolved.mergeOrder ?? []) {
      const text = project.isEditable(file) ? (project.model.files.get(file) ?? '') : '';
      const offset = text.search(pattern);
      if (offset < 0) continue;
      yield {
        message: `The model has no ${listed(folders, 'or')}, so the pillars are approximate and only some checks can run.`,
        place: { file, line: positionAt(text, offset).line },
        nodes: affected,
      };
      return;
    }
  },
} satisfies Rule;
