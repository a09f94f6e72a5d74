import { foldersAbove } from '../project/paths';
import { deploymentMark, isDeploymentPath } from '../targets/deployment';

/**
 * The deployment folders among the paths that are being opened. What we wrote there is written anew by each
 * download, and the kubeconfig is a secret, so neither is opened. The user's own files there are.
 */
export class ExportedFolders {
  readonly #folders = new Set<string>();

  constructor(paths: Iterable<string> = []) {
    for (const path of paths) this.notice(path);
  }

  notice(path: string): void {
    if (`/${path}`.endsWith(`/${deploymentMark}`)) this.#folders.add(path.slice(0, -deploymentMark.length));
  }

  leavesOut(path: string): boolean {
    if (this.#folders.size === 0) return false;
    return ['', ...foldersAbove(`${path}/`).map((folder) => `${folder}/`)].some((folder) => {
      const within = path.slice(folder.length);
      return (
        this.#folders.has(folder) && (within === '' || within === 'kubeconfig' || isDeploymentPath(within))
      );
    });
  }
}
