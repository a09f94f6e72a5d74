/** A spreadsheet's bytes as text. Excel's "Unicode text" is UTF-16, and says so in its first two bytes. */
export function decodeCsv(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r{1,2}\n|\r/g, '\n');
}

/** Enough for 100,000 rows. */
const sizeLimitMiB = 10;

export function csvSizeProblem(size: number): string | undefined {
  return size > sizeLimitMiB * 2 ** 20 ? `A table may have at most ${sizeLimitMiB} MiB.` : undefined;
}
