import { changeValue } from '../../../findings/edit-entry';
import type { Rule, SourceLine } from '../../../findings/rule';
import { scalarsWhere } from '../../../findings/source-scalars';
import { keyName, shown } from '../../../findings/wording';
import type { Project } from '../../../project/project';
import { pythonStr } from '../../../yaml/python';

export default {
  id: 'foreign-class',
  severity: 'warning',
  explanation:
    'A class of another cluster brings that cluster’s addresses and secrets with it. It is usually left over from copying, as is a cluster_name that is not the folder’s.',
  example: 'classes:\n- cluster.other.infra',

  *checkFile({ file, document, project, placeAt }) {
    const { cluster, inventory } = project;
    if (
      cluster === undefined ||
      (file.startsWith('classes/') && !file.startsWith(`classes/cluster/${cluster}/`))
    )
      return;
    // A folder that has no Salt master of its own holds classes for all clusters to share.
    const isOther = (name: string): boolean =>
      name !== cluster &&
      ['infra.config', 'infra'].some((tail) => inventory.classFile(`cluster.${name}.${tail}`));

    for (const [scalar, path] of scalarsWhere(document.root, ({ value }) => typeof value === 'string')) {
      const text = pythonStr(scalar.value);
      const place = (): SourceLine => ({ ...placeAt(scalar.start), sourcePath: path, raw: text });
      const [, owner, tail = ''] = /^cluster\.([^.]+)(.*)$/.exec(text) ?? [];
      if (owner && path.some((step) => step === 'classes' || step === 'node_class') && isOther(owner)) {
        const own = `cluster.${cluster}${tail}`;
        yield {
          message: `The class ${text} belongs to the cluster ${owner}, so nodes of ${cluster} get that cluster’s settings.`,
          place: place(),
          fix: inventory.classFile(own) ? changeValue(text, own) : undefined,
        };
      } else if (
        path.at(-1) === 'cluster_name' &&
        keyName(path) === 'parameters:_param:cluster_name' &&
        text !== cluster &&
        !text.includes('${') &&
        namesClassesByParameter(project)
      ) {
        yield {
          message: `cluster_name is ${shown(text)} in the folder ${cluster}, so the Salt master gives its nodes the classes of cluster.${text}.`,
          path: ['_param', 'cluster_name'],
          place: place(),
          fix: changeValue(text, cluster),
        };
      }
    }
  },
} satisfies Rule;

function namesClassesByParameter({ master, inventory }: Project): boolean {
  return (
    master?.mergeOrder.some((file) =>
      inventory.files.get(file)?.includes('cluster.${_param:cluster_name}'),
    ) ?? false
  );
}
