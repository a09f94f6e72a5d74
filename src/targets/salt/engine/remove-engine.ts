import type { Draft } from '../../../edit/draft';
import { clusterSources, paramsUsedBy, sourceOf } from '../../../edit/sources';
import { poolFilePaths } from '../../../engines/calico/salt/pool';
import type { Project } from '../../../project/project';
import type { EngineFamily } from '../../../spec/engine';
import { entriesOf } from '../../../yaml/plain';
import { dig, type Path } from '../../../yaml/value';
import { classesIn, engineClass, engineFile, engineParts } from './engine-classes';
import { kubeletSamples } from './kubelet-samples';

const addon = (name: string): Path => ['kubernetes', 'common', 'addons', name];

/** What belongs to each engine beside its keys under `network`. */
const traces: Readonly<Record<EngineFamily, { params: RegExp; paths: readonly Path[] }>> = {
  calico: {
    params: /^(kubernetes_)?calico(ctl)?_/,
    paths: [['etcd', 'server', 'setup', 'calico'], addon('calico_policy'), ...poolFilePaths],
  },
  flannel: { params: /^(kubernetes_)?flannel_/, paths: [addon('flannel')] },
  opencontrail: {
    params: /^(kubernetes_)?(open)?contrail_/,
    paths: [['opencontrail'], ...['contrail', 'opencontrail', 'contrail_network_controller'].map(addon)],
  },
};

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
export function removeEngine(draft: Draft, family: EngineFamily): void {
  const { project } = draft;
  const { params, paths } = traces[family];
  const ownFiles = engineParts.map((part) => engineFile(project, family, part));
  const ownClasses = engineParts.map((part) => engineClass(project, family, part));
  const owed = paramsOwed(project);

  for (const { file, parameters } of clusterSources(project)) {
    if (ownFiles.includes(file)) {
      draft.delete(file);
      continue;
    }
    const classes = classesIn(project.model.files.get(file));
    const others = classes.filter((name) => !ownClasses.includes(String(name)));
    if (others.length < classes.length) {
      draft.edit(file, others.length > 0 ? { set: ['classes'], value: others } : { remove: ['classes'] });
    }
    const keys = [
      ...paths,
      ...['pool', 'master'].map((role) => ['kubernetes', role, 'network', family]),
      ...entriesOf(dig(parameters, '_param')).flatMap(([name]) =>
        params.test(name) && !owed.has(name) ? [['_param', name]] : [],
      ),
    ];
    for (const path of keys.filter((key) => dig(parameters, ...key) !== undefined)) {
      draft.edit(file, { remove: ['parameters', ...path], withComment: true });
    }
  }
}
