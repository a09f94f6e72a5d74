/** Marks a folder as written by us, and lists what was written. */
export const deploymentMark = '.cluster-model-export';

/** Where a download has the deployment folder, within the model. */
export const deploymentFolder = 'deploy/';

const markHeading =
  '# Written by cluster-model export. The next export replaces or removes these files, and no other.';

export function markText(paths: Iterable<string>): string {
  return `${[markHeading, ...paths].join('\n')}\n`;
}

/** Whether a path within a deployment folder is one that we may write. */
export function isDeploymentPath(path: string): boolean {
  const ours =
    /^((nodes|charts|manifests|tasks|scripts)(\/|$)|(inventory\.yml|site\.yml|settings\.yml|README\.md)$)/;
  return path === deploymentMark || (ours.test(path) && !path.split(/[/\\]/).includes('..'));
}

export function pathsInMark(text: string): string[] {
  return text.split(/\r?\n/).filter(isDeploymentPath);
}
