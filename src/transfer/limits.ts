import { isYamlPath } from '../project/paths';
import { InputError } from './entries';

const mebibyte = 2 ** 20;

export const limits = {
  entries: 60_000,
  totalBytes: 256 * mebibyte,
  fileBytes: 64 * mebibyte,
  /** Lower, because YAML takes far more memory parsed than as text. */
  yamlBytes: 16 * mebibyte,
  /** A cluster of 10,000 nodes has 12 MiB. */
  totalYamlBytes: 24 * mebibyte,
  /** Other files up to this size are held as text, which takes up to twice their bytes. */
  textBytes: mebibyte,
  totalTextBytes: 48 * mebibyte,
  /** With references, and with `valuesOfFile` for each file. A cluster of 10,000 nodes has 470,000. */
  totalValues: 650_000,
  valuesOfFile: 5,
  /** In the files that need the slow reader. */
  totalTokens: 1_000_000,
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
  private textBytes = 0;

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
    else if (size <= limits.textBytes) this.textBytes += size;
    refuseAbove(limits.totalYamlBytes, this.yamlBytes, 'The YAML files');
    refuseAbove(limits.totalBytes, this.bytes, 'The files');
    refuseAbove(limits.totalTextBytes, this.textBytes, 'The small files other than YAML');
    if (this.entries > limits.entries) {
      throw new InputError(
        `There are more than ${limits.entries.toLocaleString('en')} files, folders and links, which is the limit.`,
      );
    }
  }
}

function refuseAbove(limit: number, bytes: number, files: string): void {
  if (bytes > limit)
    throw new InputError(`${files} come to more than ${inMebibytes(limit)}, which is the limit.`);
}
