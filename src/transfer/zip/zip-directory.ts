// fflate's reader hides permissions, links and encryption, so the table of contents is read here.
import { InputError } from '../entries';

export interface ZipRecord {
  /** With a replacement character wherever its bytes are not UTF-8. */
  readonly name: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  /** File type and permissions, or 0 where the zip's maker gave none. */
  readonly unixMode: number;
  readonly packed: Uint8Array;
}

const signatures = { file: 0x04034b50, record: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const endLength = 22;
const seeZip64 = 0xffffffff;
const nameDecoder = new TextDecoder();

function damaged(): InputError {
  return new InputError('The zip is cut short or damaged. Download it or make it again.');
}

/** Little-endian numbers that are known to lie within the zip. */
class Reader {
  constructor(readonly zip: Uint8Array) {}

  bytes(offset: number, length: number): Uint8Array {
    if (offset < 0 || offset + length > this.zip.length) throw damaged();
    return this.zip.subarray(offset, offset + length);
  }

  number(offset: number, width: 1 | 2 | 4 | 8): number {
    return this.bytes(offset, width).reduceRight((value, byte) => value * 256 + byte, 0);
  }
}

function findDirectory(reader: Reader): { count: number; offset: number } {
  const last = reader.zip.length - endLength;
  // A comment of up to 64 KiB may follow the end record.
  for (let end = last; end >= Math.max(0, last - 0xffff); end--) {
    if (reader.number(end, 4) !== signatures.end) continue;
    if (end >= 20 && reader.number(end - 20, 4) === signatures.zip64Locator) {
      const zip64End = reader.number(end - 12, 8);
      return { count: reader.number(zip64End + 32, 8), offset: reader.number(zip64End + 48, 8) };
    }
    return { count: reader.number(end + 10, 2), offset: reader.number(end + 16, 4) };
  }
  if (reader.zip.length >= 4 && reader.number(0, 4) === signatures.file) throw damaged();
  throw new InputError('This is not a zip. Open a .zip file or a folder; unpack any other archive first.');
}

/** Gives each field its own value, or the next in the Zip64 extra field where it does not fit. */
function widener(extra: Reader): (value: number) => number {
  let at = 0;
  while (at + 4 <= extra.zip.length && extra.number(at, 2) !== 1) at += 4 + extra.number(at + 2, 2);
  let used = 0;
  return (value) => (value === seeZip64 ? extra.number(at + 4 + 8 * used++, 8) : value);
}

/** The zip's table of contents. Nothing is unpacked. */
export function* zipRecords(zip: Uint8Array): Generator<ZipRecord> {
  const reader = new Reader(zip);
  const { count, offset } = findDirectory(reader);
  let at = offset;
  for (let index = 0; index < count; index++) {
    if (reader.number(at, 4) !== signatures.record) throw damaged();
    const nameLength = reader.number(at + 28, 2);
    const extraLength = reader.number(at + 30, 2);
    const widen = widener(new Reader(reader.bytes(at + 46 + nameLength, extraLength)));
    const size = widen(reader.number(at + 24, 4));
    const packedSize = widen(reader.number(at + 20, 4));
    const header = widen(reader.number(at + 42, 4));
    if (reader.number(header, 4) !== signatures.file) throw damaged();
    const content = header + 30 + reader.number(header + 26, 2) + reader.number(header + 28, 2);
    yield {
      name: nameDecoder.decode(reader.bytes(at + 46, nameLength)),
      isEncrypted: (reader.number(at + 8, 2) & 1) === 1,
      method: reader.number(at + 10, 2),
      crc: reader.number(at + 16, 4),
      size,
      unixMode: reader.number(at + 40, 2),
      packed: reader.bytes(content, packedSize),
    };
    at += 46 + nameLength + extraLength + reader.number(at + 32, 2);
  }
  // Some writers let the count wrap at 65,536. Files must not go missing unnoticed.
  if (reader.number(at, 4) === signatures.record) throw damaged();
}
