import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** As a browser reads a file: UTF-8, unless a byte order mark says UTF-16, as in Excel's "Unicode text". */
export function decodeCsv(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r{1,2}\n|\r/g, '\n');
}

/** Enough for 100,000 rows. */
const sizeLimitMiB = 10;

export function csvSizeProblem(size: number): string | undefined {
  return size > sizeLimitMiB * 2 ** 20 ? `A table may have at most ${sizeLimitMiB} MiB.` : undefined;
}
