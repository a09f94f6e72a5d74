import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** A Go file without its comments. Throws ENOENT where the checkout lacks it. */
export function readGo(root, file) {
  return readFileSync(join(root, file), 'utf8').replace(/^\s*\/\*[^]*?\*\/|^\s*\/\/.*$/gm, '');
}

/** Every Go file under those of the folders that exist, tests apart, as one text. */
export function readGoFolders(root, folders) {
  return folders
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true })
        .filter((file) => /(?<!_test|_windows)\.go$/.test(file))
        .map((file) => readGo(root, join(folder, file))),
    )
    .join('\n');
}

export const staging = (path) => `staging/src/k8s.io/${path}`;
