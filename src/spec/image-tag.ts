import { textOf } from '../yaml/plain';
import type { Value } from '../yaml/value';

/** The major and minor version in an image's tag, where it has one. */
export function tagVersion(image: Value | undefined): { major: number; minor: number } | undefined {
  const [, major, minor] = /:v?(\d+)\.(\d+)[^:/]*$/.exec(textOf(image) ?? '') ?? [];
  return major && minor ? { major: Number(major), minor: Number(minor) } : undefined;
}
