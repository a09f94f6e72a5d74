/** A spreadsheet's bytes as text. Excel's "Unicode text" is UTF-16, and says so in its first two bytes. */
export function decodeCsv(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** Enough for 100,000 rows. */
export const csvSizeLimit = 10 * 2 ** 20;
