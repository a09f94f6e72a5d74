// Keeping the byte order mark is what lets the text be written back as the same bytes.
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Undefined where the bytes are not UTF-8. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** On a foreign disk or in a tar, macOS keeps the attributes of NAME in a binary file, ._NAME. */
export function isMacMetadata(file: string, bytes: Uint8Array): boolean {
  return bytes[0] === 0 && /(^|\/)\._[^/]*$/.test(file);
}

export function notTextMessage(file: string, bytes: Uint8Array): string {
  if (isMacMetadata(file, bytes)) {
    return `${file} is macOS's metadata, not a node, and "reclass --inventory" fails on it. Delete it, or run dot_clean on the folder.`;
  }
  const [readable = ''] = new TextDecoder().decode(bytes).split('\uFFFD', 1);
  const line = readable.split('\n').length;
  return `${file}:${line} is not UTF-8 text, so reclass cannot read the file. Save it as UTF-8.`;
}
