import { InputError, isYamlPath } from './entries';

const mebibyte = 2 ** 20;

export const limits = {
  entries: 60_000,
  totalBytes: 256 * mebibyte,
  fileBytes: 64 * mebibyte,
  /** Lower, because YAML takes far more memory parsed than as text. */
  yamlBytes: 16 * mebibyte,
  totalYamlBytes: 64 * mebibyte,
  /** A cluster of 10,000 nodes has about 300,000. */
  totalValues: 1_000_000,
  pathLength: 1024,
  pathDepth: 40,
};

function inMebibytes(bytes: number): string {
  return `${Math.ceil(bytes / mebibyte).toLocaleString('en')} MiB`;
}

/** To be asked before a zip is read into memory. */
export function checkZipSize(size: number): void {
  if (size <= limits.totalBytes) return;
  throw new InputError(`The zip is ${inMebibytes(size)}; the limit is ${inMebibytes(limits.totalBytes)}.`);
}

/** Counts entries by their stated size, before they are read, and refuses the one too many. */
export class Budget {
  private entries = 0;
  private bytes = 0;
  private yamlBytes = 0;

  spend(path: string, size: number): void {
    if (path.length > limits.pathLength) {
      throw new InputError(`The path ${path.slice(0, 60)}… has more than ${limits.pathLength} characters.`);
    }
    if (path.split('/').length > limits.pathDepth) {
      throw new InputError(`The path ${path.slice(0, 60)}… is more than ${limits.pathDepth} levels deep.`);
    }
    const [kind, limit] = isYamlPath(path) ? ['a YAML file', limits.yamlBytes] : ['a file', limits.fileBytes];
    if (size > limit) {
      throw new InputError(
        `${path} is ${inMebibytes(size)}; the limit for ${kind} is ${inMebibytes(limit)}.`,
      );
    }
    this.entries += 1;
    this.bytes += size;
    if (isYamlPath(path)) this.yamlBytes += size;
    if (this.yamlBytes > limits.totalYamlBytes) {
      throw new InputError(
        `The YAML files come to more than ${inMebibytes(limits.totalYamlBytes)}, which is the limit.`,
      );
    }
    if (this.entries > limits.entries) {
      throw new InputError(
        `There are more than ${limits.entries.toLocaleString('en')} files, folders and links, which is the limit.`,
      );
    }
    if (this.bytes > limits.totalBytes) {
      throw new InputError(
        `The files come to more than ${inMebibytes(limits.totalBytes)}, which is the limit.`,
      );
    }
  }
}
