import { isSilenced } from '../../../findings/silence';
import { trace } from '../../../findings/trace';
import type { Project } from '../../../project/project';
import type { Files } from '../../../reclass/files';
import { installedEngines } from '../charts/chart-entries';
import { clusterAddOns } from '../charts/cluster-add-ons';
import { addOnSecrets, secretRule } from '../charts/object-faults';
import { usesBgp } from '../render/bgp';
import { mirrorOf } from '../render/mirrors';
import type { Reading } from '../render/reading';
import type { Variables } from './host-variables';
import { mirrorLists } from './mirror-lists';

export interface AddOns {
  readonly variables: Variables;
  readonly files: Files;
}

/** The Helm releases and the manifests, in the order in which they are installed. */
export function addOnsOf(project: Project, reading: Reading): AddOns {
  const { releases, manifests, derived, files, errors } = clusterAddOns(project);
  const previews = [...files, ...mirrorLists(project)].map(([, file]) => file());
  const engine = usesBgp(reading) ? installedEngines(reading.pillar).find(({ bgp }) => bgp) : undefined;
  const mirror = mirrorOf(reading, 'charts')?.text();
  reading.errors.push(...errors, ...previews.flatMap((preview) => preview.errors));
  return {
    variables: {
      cluster_charts: releases.map((release) => ({ ...release, repository: mirror ?? release.repository })),
      cluster_charts_before_bgp: engine ? releases.findIndex(({ name }) => name === engine.engine.id) + 1 : 0,
      cluster_manifests: [...manifests],
      cluster_derived: derived,
    },
    files: new Map(previews.map(({ path, text = '' }) => [path, text])),
  };
}

/** The secrets that `check` reports in what a node would deploy. A comment silences one for both. */
export function secretFaults(project: Project, name: string): string[] {
  const node = project.resolve(name);
  return addOnSecrets(node.parameters).flatMap((problem) => {
    const { file, line } = trace(project, node, problem).site;
    const text = project.inventory.files.get(file) ?? '';
    return isSilenced(text, line, secretRule) ? [] : `${file}:${line}: ${problem.message}`;
  });
}
