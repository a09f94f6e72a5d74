// zip.js reads the table of contents. Its streams take over a millisecond for each file, which is minutes
// at the limit, so fflate unpacks them.
import { type Entry as ZipEntry, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Inflate, inflateSync, strFromU8, ZipPassThrough } from 'fflate';
import { foldersAbove } from '../../project/paths';
import { type Entries, type Entry, InputError, isLeftOut, ordinaryMode } from '../entries';
import { ExportedFolders } from '../exported-folders';
import { Budget, checkZipSize } from '../limits';
import { isBareGitArchive, markRepositories } from '../repository';

const methods = { stored: 0, deflated: 8 };

// Deflate expands 1,032 times at most, so one step cannot overshoot by more than 17 MB.
const inflateStep = 16_384;

function pathOf(name: string): string {
  const parts = name.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
  const isAbsolute = parts.length > 0 && /^([\\/]|[a-z]:[\\/])/i.test(name);
  if (isAbsolute || parts.includes('..') || name.includes('\0')) {
    throw new InputError(
      `The path ${name} leads outside the zip. Make the zip from within the model's folder.`,
    );
  }
  return parts.join('/');
}

/** Throws where the data is broken. Never unpacks much more than `size`. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  // A stream is dear to set up, and most files take one step.
  if (packed.length > 0 && packed.length <= inflateStep)
    return inflateSync(packed, { out: new Uint8Array(size + 1) }).slice();
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  for (let at = 0; at < packed.length; at += inflateStep) {
    stream.push(packed.subarray(at, at + inflateStep), at + inflateStep >= packed.length);
  }
  return bytes.subarray(0, filled);
}

/** fflate shows its checksum only on a member that it writes. */
function crcOf(bytes: Uint8Array): number {
  const member = Object.assign(new ZipPassThrough(''), { ondata: () => undefined });
  member.push(bytes, true);
  return member.crc >>> 0;
}

/** A way to unpack the member later, which keeps little of it in memory. */
function unpacker(zip: Uint8Array, path: string, member: ZipEntry): () => Entry {
  const {
    offset,
    compressedSize,
    uncompressedSize: size,
    compressionMethod: method,
    crc32,
    symlink,
  } = member;
  const mode = (member.externalFileAttributes >>> 16) & 0o777 || ordinaryMode;
  if (member.encrypted) {
    throw new InputError(`${path} is encrypted. Unpack the zip with its password, and open the folder.`);
  }
  if (!Object.values(methods).includes(method)) {
    throw new InputError(
      `${path} is compressed by method ${method}, not Deflate. Unpack the zip, and open the folder.`,
    );
  }
  return () => {
    try {
      // The data follows a header of 30 bytes, which ends with the lengths of two more fields.
      const header = new DataView(zip.buffer, zip.byteOffset + offset, 30);
      const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
      // Members may share their data, so the work on each must stay in proportion to its stated size.
      const packed = zip.subarray(start, start + Math.min(compressedSize, size * 2 + 1024));
      const bytes = method === methods.stored ? new Uint8Array(packed) : inflate(packed, size);
      if (bytes.length === size && crcOf(bytes) === crc32)
        return symlink ? { kind: 'link', target: strFromU8(bytes) } : { kind: 'file', bytes, mode };
    } catch {
      // Refused below, like a wrong checksum.
    }
    throw new InputError(`${path} is damaged: it does not match the size or checksum that the zip states.`);
  };
}

async function* membersOf(reader: ZipReader<unknown>, zip: Uint8Array): AsyncGenerator<ZipEntry> {
  try {
    yield* reader.getEntriesGenerator({ filenameValidation: 'tolerant' });
  } catch {
    throw new InputError(
      strFromU8(zip.subarray(0, 2)) === 'PK'
        ? 'The zip is cut short or damaged. Download it or make it again.'
        : 'This is not a zip. Open a .zip file or a folder; unpack any other archive first.',
    );
  }
}

const folder = (): Entry => ({ kind: 'folder' });

/** Unpacks a zip, once its whole table of contents is found safe and within the limits. */
export async function readZip(zip: Uint8Array, name = ''): Promise<Entries> {
  checkZipSize(zip.length);
  const reader = new ZipReader(new Uint8ArrayReader(zip));
  const budget = new Budget();
  const members = new Map<string, () => Entry>();
  const leftOut: string[] = [];
  const exported = new ExportedFolders();
  for await (const member of membersOf(reader, zip)) {
    const path = pathOf(member.filename);
    if (isLeftOut(path)) leftOut.push(path);
    exported.notice(path);
    if (path === '' || isLeftOut(path) || exported.leavesOut(path)) continue;
    budget.spend(path, member.uncompressedSize);
    const unpack = member.directory || member.filename.endsWith('\\') ? folder : unpacker(zip, path, member);
    if ((members.get(path) ?? unpack) !== unpack) throw new InputError(`The zip holds ${path} twice.`);
    members.set(path, unpack);
  }
  // A folder's mark may have come after its files.
  for (const path of members.keys()) if (exported.leavesOut(path)) members.delete(path);
  for (const path of members.keys()) {
    const above = foldersAbove(path).find((each) => (members.get(each) ?? folder) !== folder);
    if (above)
      throw new InputError(`The zip puts ${path} inside ${above}, which is a file or a link, not a folder.`);
  }
  if (isBareGitArchive(name, strFromU8(reader.comment), [...members.keys()])) leftOut.push('.git');
  return markRepositories(new Map([...members].map(([path, unpack]) => [path, unpack()])), leftOut);
}
