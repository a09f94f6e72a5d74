import { replaceOnLine } from '../../../findings/edit-entry';
import { declaringSite, faultProblem, faultsOf } from '../../../findings/faults';
import { nearest } from '../../../findings/nearest';
import type { Rule, SourceLine } from '../../../findings/rule';
import { suggesting } from '../../../findings/wording';
import type { Project } from '../../../project/project';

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
        ? { name: own }
        : nearest(name, project.inventory.classNames);
      const declared = fault.file === node.listing.file ? declaringSite(project, node) : undefined;
      // A declaration spells the cluster's name as a reference, so only the rest is looked for.
      const written = (each: string): string => (declared ? each.replace(/^cluster\.[^.]+/, '') : each);
      yield {
        message: name.includes('${')
          ? fault.message
          : `There is no class ${name}, so reclass refuses the node${suggesting(near?.name)}`,
        place: declared ? lineWith(project, declared, written(name)) : faultProblem(fault).place,
        cause: name,
        fix:
          near && written(near.name) !== written(name)
            ? replaceOnLine(written(name), written(near.name), `Change it to ${near.name}`)
            : undefined,
      };
    }
  },
} satisfies Rule;

function lineWith(project: Project, from: SourceLine, text: string): SourceLine {
  const lines = (project.inventory.files.get(from.file) ?? '').split('\n');
  const index = lines.findIndex(
    (line, at) => at >= from.line - 1 && at < from.line + 20 && line.includes(text),
  );
  return index < 0 ? from : { file: from.file, line: index + 1 };
}
