import { Inflate } from 'fflate';
import { foldersAbove, InputError, isLeftOut, ordinaryMode, type Entries, type Entry } from '../entries';
import { Budget, checkZipSize } from '../limits';
import { crc32 } from './crc32';
import { fileType } from './unix-mode';
import { zipRecords, type ZipRecord } from './zip-directory';

const methods = { stored: 0, deflated: 8 };

// Deflate expands 1,032 times at most, so one step cannot overshoot by more than 17 MB.
const inflateStep = 16_384;

function pathOf(name: string): string {
  const parts = name.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
  const isAbsolute = parts.length > 0 && /^([\\/]|[a-z]:[\\/])/i.test(name);
  if (isAbsolute || parts.includes('..')) {
    throw new InputError(
      `The path ${name} leads outside the zip. Make the zip from within the model's folder.`,
    );
  }
  return parts.join('/');
}

function checkReadable(path: string, record: ZipRecord): void {
  if (/[\0\uFFFD]/.test(path)) {
    throw new InputError(`The name of ${path} is not UTF-8 text. Unpack the zip, and open the folder.`);
  }
  if (record.isEncrypted) {
    throw new InputError(`${path} is encrypted. Unpack the zip with its password, and open the folder.`);
  }
  if (!Object.values(methods).includes(record.method)) {
    throw new InputError(
      `${path} is compressed by method ${record.method}, not Deflate. Unpack the zip, and open the folder.`,
    );
  }
}

/** Undefined where the data is broken, or is not of the size that the zip states. */
function inflate({ packed, size }: ZipRecord): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    bytes.set(chunk, filled); // Throws on the first byte too many.
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += inflateStep) {
      stream.push(packed.subarray(at, at + inflateStep), at + inflateStep >= packed.length);
    }
  } catch {
    return undefined;
  }
  return filled === size ? bytes : undefined;
}

function unpack(path: string, record: ZipRecord): Uint8Array {
  // Records may share their data, so the work on each must stay in proportion to its stated size.
  const isPlausible = record.packed.length <= record.size * 2 + 1024;
  const bytes =
    isPlausible && (record.method === methods.stored ? new Uint8Array(record.packed) : inflate(record));
  if (bytes && bytes.length === record.size && crc32(bytes) === record.crc) return bytes;
  throw new InputError(`${path} is damaged: it does not match the size or checksum that the zip states.`);
}

function isFolder(record: ZipRecord): boolean {
  return /[\\/]$/.test(record.name) || (record.unixMode & fileType.mask) === fileType.folder;
}

function entryOf(path: string, record: ZipRecord): Entry {
  if (isFolder(record)) return { kind: 'folder' };
  const bytes = unpack(path, record);
  if ((record.unixMode & fileType.mask) === fileType.link) {
    return { kind: 'link', target: new TextDecoder().decode(bytes) };
  }
  return { kind: 'file', bytes, mode: record.unixMode & 0o777 || ordinaryMode };
}

function checkNesting(records: ReadonlyMap<string, ZipRecord>): void {
  for (const path of records.keys()) {
    for (const folder of foldersAbove(path)) {
      const above = records.get(folder);
      if (above && !isFolder(above)) {
        throw new InputError(
          `The zip puts ${path} inside ${folder}, which is a file or a link, not a folder.`,
        );
      }
    }
  }
}

/** Unpacks a zip, once its whole table of contents is found safe and within the limits. */
export function readZip(zip: Uint8Array): Entries {
  checkZipSize(zip.length);
  const budget = new Budget();
  const records = new Map<string, ZipRecord>();
  for (const record of zipRecords(zip)) {
    const path = pathOf(record.name);
    if (path === '' || isLeftOut(path)) continue;
    budget.spend(path, record.size);
    checkReadable(path, record);
    const twin = records.get(path);
    if (twin && !(isFolder(twin) && isFolder(record))) throw new InputError(`The zip holds ${path} twice.`);
    records.set(path, record);
  }
  checkNesting(records);
  return new Map([...records].map(([path, record]) => [path, entryOf(path, record)]));
}
