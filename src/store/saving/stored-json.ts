import { readStored } from './records';

/** Tags what JSON lacks. A later format may use more of it than format 1 does. */
function tagged(_key: string, value: unknown): unknown {
  if (value instanceof Map) return { $map: [...value] };
  if (value instanceof Set) return { $set: [...value] };
  if (value instanceof ArrayBuffer) return { $bytes: [...new Uint8Array(value)] };
  if (typeof value === 'bigint') return { $bigint: String(value) };
  if (!ArrayBuffer.isView(value)) return value;
  return { $bytes: [...new Uint8Array(value.buffer, value.byteOffset, value.byteLength)] };
}

/** A stored model as it is, unchecked and unchanged, for when it cannot be restored. */
export async function storedAsJson(id: string): Promise<string> {
  const stored = await readStored(id);
  if (!stored) throw new Error('The model has been deleted.');
  return JSON.stringify(stored, tagged);
}
