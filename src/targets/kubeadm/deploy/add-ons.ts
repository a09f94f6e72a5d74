import type { Project } from '../../../project/project';
import type { Files } from '../../../reclass/files';
import { clusterAddOns } from '../charts/cluster-add-ons';
import type { Reading } from '../render/reading';
import type { Variables } from './host-variables';

export interface AddOns {
  readonly variables: Variables;
  readonly files: Files;
}

/** The Helm releases and the manifests, in the order in which they are installed. */
export function addOnsOf(project: Project, reading: Reading): AddOns {
  const { releases, manifests, files, errors } = clusterAddOns(project);
  const previews = [...files.values()].map((file) => file());
  reading.errors.push(...errors, ...previews.flatMap((preview) => preview.errors));
  return {
    variables: {
      cluster_charts: releases.map((release) => ({ ...release })),
      cluster_manifests: [...manifests],
    },
    files: new Map(previews.map(({ path, text = '' }) => [path, text])),
  };
}
