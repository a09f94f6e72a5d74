import { clusterFolder, clusterOfFile } from './class-names';
import { sortedByPath } from './paths';
import type { Project } from './project';

export type FileOrigin = 'own' | 'link' | 'lent' | 'stand-in' | 'derived';

export interface ListedFile {
  readonly file: string;
  readonly origin: FileOrigin;
}

function originOf(project: Project, file: string): FileOrigin {
  const { files, aliases, layers } = project.model;
  if (files.has(file)) return 'own';
  if (aliases?.has(file)) return 'link';
  if (layers.has(file)) return 'lent';
  return project.isStandIn(file) ? 'stand-in' : 'derived';
}

/** Every file that the model is resolved from, by path. */
function allFiles({ inventory }: Project): [file: string, text: string][] {
  return [...sortedByPath(inventory.files)];
}

/** The same, with the cluster that is shown first and the other clusters last. */
export function nearestFiles(project: Project): [file: string, text: string][] {
  const distance = (file: string): number => {
    const cluster = clusterOfFile(file);
    return cluster === undefined ? 1 : cluster === project.cluster ? 0 : 2;
  };
  return allFiles(project).sort(([a], [b]) => distance(a) - distance(b));
}

export function listFiles(project: Project): ListedFile[] {
  return allFiles(project).map(([file]) => ({ file, origin: originOf(project, file) }));
}

export function readFile(
  project: Project,
  { file }: { file: string },
): { text: string; origin: FileOrigin } | null {
  const text = project.inventory.files.get(file);
  return text === undefined ? null : { text, origin: originOf(project, file) };
}

/** The file to show when none has been picked: the one that holds most of the cluster's settings. */
export function firstFile(project: Project): string | undefined {
  const usual = `${clusterFolder(project.cluster ?? '')}kubernetes/init.yml`;
  return project.model.files.has(usual) ? usual : (project.clusterFile ?? allFiles(project)[0]?.[0]);
}
