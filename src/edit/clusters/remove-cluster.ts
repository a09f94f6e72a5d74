import { clusterFolder, clusterOfClasses } from '../../project/class-names';
import type { Change } from '../draft';
import { dropCarried } from '../files/carry';
import { noteUsesOf } from '../files/class-lists';
import { Refusal } from '../outcome';
import { requireCluster } from '../sources';

/** Deletes the cluster that is shown, with its folder and its node files, and shows another. */
export const removeCluster: Change<undefined> = (draft) => {
  const { project } = draft;
  const name = requireCluster(project);
  const other = project.clusters.find((each) => each !== name);
  if (other === undefined)
    throw new Refusal(`${name} is this model’s only cluster. Delete the model on the start screen instead.`);
  // A node of no cluster is shown with one, but is not its own.
  const nodeFiles = new Set(
    project.nodes
      .filter((node) => clusterOfClasses(project.contentOf(node).classes, new Set(project.clusters)) === name)
      .map(({ file }) => file),
  );
  const isGone = (path: string): boolean => `${path}/`.startsWith(clusterFolder(name)) || nodeFiles.has(path);
  const files = [...project.model.files.keys()].filter(isGone);
  for (const file of files) draft.delete(file);
  dropCarried(draft, isGone);
  noteUsesOf(draft, files);
  draft.showCluster(other);
  return `Remove ${name}`;
};
