import type { Project } from '../project/project';
import { runToEnd } from '../project/run-to-end';
import type { FileEdits, Files } from '../reclass/files';
import type { Target } from '../spec/target';

/** Writes the deployment folder, node by node. Throws a `Refusal`. */
export type Deployment = (project: Project) => Generator<{ done: number; total: number }, Files>;

/** The deployment folder at once. Undefined for a target whose model is deployed as it is. */
export function deploymentOf(
  project: Project<Target & { readonly deployment?: Deployment }>,
): Files | undefined {
  const steps = project.target.deployment?.(project);
  return steps && runToEnd(steps);
}

/** Marks a folder as written by us, and lists what was written. */
export const deploymentMark = '.cluster-model-export';

/** Where a download has the deployment folder, within the model. */
export const deploymentFolder = 'deploy/';

const markHeading =
  '# Written by cluster-model export. The next export replaces or removes these files, and no other.';

/** @internal */
export function markText(paths: Iterable<string>): string {
  return `${[markHeading, ...paths].join('\n')}\n`;
}

/** Whether a path within a deployment folder is one that we may write. */
export function isDeploymentPath(path: string): boolean {
  const ours =
    /^((nodes|charts|manifests|mirror|tasks|scripts)(\/|$)|((inventory|settings|site|remove|upgrade|renew|backup|restore)\.yml|README\.md|\.gitignore)$)/;
  return path === deploymentMark || (ours.test(path) && !path.split(/[/\\]/).includes('..'));
}

/** The mark comes first, so that a killed run leaves a folder that the next one knows. */
export function withMark(files: Files): Files {
  return new Map([[deploymentMark, markText(files.keys())], ...files]);
}

/** What we wrote into the folder that holds this mark. */
export function markedPaths(mark: string): Set<string> {
  return new Set([deploymentMark, ...mark.split(/\r?\n/).filter(isDeploymentPath)]);
}

/** Writes a folder anew, and deletes what we wrote there before and is now stale. */
export function deploymentEdits(files: Files, written: Iterable<string>): FileEdits {
  const edits = new Map<string, string | null>(withMark(files));
  for (const path of written) if (!edits.has(path)) edits.set(path, null);
  return edits;
}
