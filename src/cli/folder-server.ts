// The page's way to the served folder. Each request is a POST, so that the browser always names its origin.
import { createHash, timingSafeEqual } from 'node:crypto';
import { rmSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { entryShape } from '../transfer/entry-shape';
import { fromWire, toWire } from '../transfer/folder/wire';
import { listFolder, readFolder } from './read-folder';
import { isStaged } from './replace-files';
import { readEntry, writeFolder } from './write-folder';

export interface Served {
  /** Its real path. */
  readonly folder: string;
  readonly token: string;
  readonly cluster?: string;
}

const changesShape = z.array(
  z.object({
    path: z.string(),
    before: z.optional(z.union([entryShape, z.literal('written')])),
    after: z.optional(entryShape),
    like: z.optional(z.string()),
  }),
);

const digestOf = (value: string): Buffer => createHash('sha256').update(value).digest();

const requests: Record<string, (served: Served, sent: unknown) => unknown> = {
  // The same folder is the same stored model, so that its unsaved edits outlive the server.
  '/folder/about': ({ folder, cluster }) => ({
    id: digestOf(folder).toString('hex', 0, 8),
    name: basename(folder),
    cluster,
  }),
  '/folder/read': ({ folder }) => [...readFolder(folder)],
  '/folder/stamp': ({ folder }) => {
    const times = [...listFolder(folder)].map(([path, { stats }]) =>
      stats.isDirectory() ? path : [path, stats.ino, stats.size, stats.ctimeMs],
    );
    return digestOf(JSON.stringify(times)).toString('hex');
  },
  '/folder/entry': ({ folder }, path) => readEntry(folder, z.string().parse(path)),
  '/folder/write': ({ folder }, changes) => writeFolder(folder, changesShape.parse(changes)),
};

function isOurPage({ method, headers }: IncomingMessage, token: string): boolean {
  const hasToken = timingSafeEqual(digestOf(headers.authorization ?? ''), digestOf(`Bearer ${token}`));
  return method === 'POST' && headers.origin === `http://${headers.host}` && hasToken;
}

/** Answers for the folder, and leaves the app's own files to `serveApp`. */
export function serveFolder(served: Served, serveApp: RequestListener): RequestListener {
  // A killed save leaves these, and they may hold secrets.
  for (const [path, { onDisk }] of listFolder(served.folder)) if (isStaged(path)) rmSync(onDisk);
  let last: Promise<unknown> = Promise.resolve();

  return (request, response) => {
    const send = (status: number, body: string): void =>
      void response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(body);
    const address = new URL(`http://127.0.0.1:${request.socket.localPort}`).host;
    // Any other name is some site's own, pointed at this machine.
    if (request.headers.host !== address) return send(403, 'Open the address that cluster-model printed.');
    const answer = request.url?.startsWith('/folder/') && requests[request.url];
    if (!answer) return serveApp(request, response);
    if (!isOurPage(request, served.token))
      return send(403, 'The server has been started anew. Open the address that it printed.');
    void text(request)
      // One at a time, so that no read sees half of a save.
      .then((body) => (last = Promise.allSettled([last]).then(() => answer(served, fromWire(body)))))
      .then(
        (result) => send(200, toWire(result ?? null)),
        (error: Error) => send(409, error.message),
      );
  };
}
