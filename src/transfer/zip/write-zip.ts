import { Zip, ZipDeflate } from 'fflate';
import { sortedByPath } from '../../project/paths';
import type { Entries, Entry } from '../entries';

const madeOnUnix = 3;
const fileType = { file: 0o100000, folder: 0o040000, link: 0o120000 };

function partsOf(entry: Entry): { mode: number; bytes: Uint8Array } {
  switch (entry.kind) {
    case 'file':
      return { mode: fileType.file | entry.mode, bytes: entry.bytes };
    case 'link':
      return { mode: fileType.link | 0o777, bytes: new TextEncoder().encode(entry.target) };
    case 'folder':
      return { mode: fileType.folder | 0o755, bytes: new Uint8Array() };
  }
}

/** The same entries always give the same bytes, whatever their order, the time and the time zone. */
export function writeZip(entries: Entries): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, entry] of sortedByPath(entries)) {
    const { mode, bytes } = partsOf(entry);
    // Sizes follow the data, which Java's ZipInputStream allows only for a deflated member, even an empty one.
    const member = new ZipDeflate(entry.kind === 'folder' ? `${path}/` : path);
    // A zip records local time, so a local date reads the same everywhere.
    zip.add(
      Object.assign(member, { os: madeOnUnix, attrs: mode * 2 ** 16, mtime: new Date(2020, 0, 1, 12) }),
    );
    member.push(bytes, true);
  }
  zip.end();

  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  return whole;
}
