import * as z from 'zod/mini';

/** An `Entry` that comes from storage or from the page. */
export const entryShape = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), bytes: z.instanceof(Uint8Array), mode: z.number() }),
  z.object({ kind: z.literal('link'), target: z.string() }),
  z.object({ kind: z.literal('folder') }),
]);
