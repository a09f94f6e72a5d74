import type { Draft } from '../../../edit/draft';
import { clusterSources, paramsUsedBy, sourceOf } from '../../../edit/sources';
import type { SaltPart } from '../../../engines/salt-part';
import type { Project } from '../../../project/project';
import { entriesOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { classesIn, engineClasses, engineClassName, engineFile } from './engine-classes';
import { kubeletSamples } from './kubelet-samples';

/** The parameters that the shared layers read and leave to the cluster to define. */
function paramsOwed(project: Project): Set<string> {
  const files = new Set(kubeletSamples(project).flatMap(({ mergeOrder }) => mergeOrder));
  const shared = [...files]
    .filter((file) => !project.isEditable(file))
    .map((file) => sourceOf(project, file));
  const owed = new Set(shared.flatMap(({ parameters }) => paramsUsedBy(parameters)));
  for (const { parameters } of shared)
    for (const [name] of entriesOf(dig(parameters, '_param'))) owed.delete(name);
  return owed;
}

/** Takes an engine out of every class of the cluster, those of single nodes and groups included. */
export function removeEngine(draft: Draft, family: string, part: SaltPart): void {
  const { project } = draft;
  const ownFiles = engineClasses.map((own) => engineFile(project, family, own));
  const ownClasses = engineClasses.map((own) => engineClassName(project, family, own));
  const owed = paramsOwed(project);

  for (const { file, parameters } of clusterSources(project)) {
    if (ownFiles.includes(file)) {
      draft.delete(file);
      continue;
    }
    const classes = classesIn(project.model.files.get(file));
    const others = classes.filter((name) => !ownClasses.some((own) => own === name));
    if (others.length < classes.length) {
      draft.edit(file, others.length > 0 ? { set: ['classes'], value: others } : { remove: ['classes'] });
    }
    const keys = [
      ...(part.otherPaths ?? []),
      ...Object.keys(part.addons).map((name) => ['kubernetes', 'common', 'addons', name]),
      ...['pool', 'master'].map((role) => ['kubernetes', role, 'network', family]),
      ...entriesOf(dig(parameters, '_param')).flatMap(([name]) =>
        part.parameterNames.test(name) && !owed.has(name) ? [['_param', name]] : [],
      ),
    ];
    for (const path of keys.filter((key) => dig(parameters, ...key) !== undefined)) {
      draft.edit(file, { remove: ['parameters', ...path], withComment: true });
    }
  }
}
