import type { Rule } from '../../../findings/rule';
import { listed } from '../../../findings/wording';
import { wantedLayers } from '../../../project/wanted-layers';
import { positionAt } from '../../../yaml/locate';

export default {
  id: 'missing-layer',
  severity: 'warning',
  explanation:
    'A repository usually lacks classes/system and classes/service. The editor stands its own classes in for them, and leaves out the checks that need the real ones. Add the layers to have everything checked.',
  example: '# in a model without classes/system\nclasses:\n- system.linux.system.single',

  *checkCluster({ project, nodes }) {
    const affected = nodes.filter((node) => node.kind.isApproximate);
    if (!affected[0]) return;
    const { layers, formulas } = wantedLayers(project);
    const lacking = layers.length > 0 ? layers : formulas.map((name) => `service/${name}`);
    const folders = lacking.map((name) => `classes/${name}`);
    const own = affected[0].resolved.mergeOrder.filter((file) => project.isEditable(file));
    // The cluster may reach its service classes only through system classes.
    for (const named of [project.missingLayers.join('|'), 'system']) {
      const pattern = new RegExp(`^[^#\\n]*\\b(${named})\\.\\w`, 'm');
      for (const file of own) {
        const text = project.model.files.get(file) ?? '';
        const offset = text.search(pattern);
        if (offset < 0) continue;
        yield {
          message: `The model has no ${listed(folders, 'or')}, so the pillars are approximate and only some checks can run.`,
          place: { file, line: positionAt(text, offset).line },
          nodes: affected,
        };
        return;
      }
    }
  },
} satisfies Rule;
