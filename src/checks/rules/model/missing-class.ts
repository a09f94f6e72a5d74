import { declaringSite, faultsOf, problemOf } from '../../facts/faults';
import { replaceOnLine } from '../../fixes/edit-entry';
import { nearest } from '../../nearest';
import type { Rule } from '../../rule';
import { suggesting } from '../../wording';

export default {
  id: 'missing-class',
  severity: 'error',
  explanation:
    'Each name under classes must be a file under classes/, as a.b is a/b.yml or a/b/init.yml. What else is wrong with the node shows once the class is found.',
  example: 'classes:\n- system.linux.system.singel',

  *checkFaults(node, project) {
    for (const fault of faultsOf(node, 'missing-class')) {
      const name = fault.subject ?? '';
      const own = name.replace(/^cluster\.[^.]+/, () => `cluster.${project.cluster}`);
      const near = project.inventory.classFile(own)
        ? { name: own, isCertain: true }
        : nearest(name, project.inventory.classNames);
      const place = fault.file === node.listing.file ? declaringSite(project, node) : undefined;
      yield {
        message: `There is no class ${name}, so reclass refuses the node${suggesting(near?.name)}`,
        place: place ?? problemOf(fault).place,
        cause: name,
        fix: near && replaceOnLine(name, near.name, `Change it to ${near.name}`, !near.isCertain),
      };
    }
  },
} satisfies Rule;
