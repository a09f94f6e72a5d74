import type { Location } from './workspace';

/** A zip's path as the model names it, or undefined for one outside the model. */
export function modelPathOf({ root, mount }: Location, path: string): string | undefined {
  return path.startsWith(root) ? mount + path.slice(root.length) : undefined;
}

/** Where a file of the model lies in the zip. The file must be under `mount`. */
export function zipPathOf({ root, mount }: Location, file: string): string {
  return root + file.slice(mount.length);
}

/** The one folder that holds all the paths, with its `/`, or else the empty string. */
export function topFolder(paths: Iterable<string>): string {
  const tops = new Set([...paths].map((path) => path.slice(0, path.indexOf('/') + 1)));
  return tops.size === 1 ? ([...tops][0] ?? '') : '';
}
