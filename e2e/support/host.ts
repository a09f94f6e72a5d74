import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { projectRoot } from '../../src/test-support/environment';

const mediaTypes = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** A plain static host on loopback, with the built app under `path`. `rewrite` makes another build of it. */
export async function hostApp(path) {
  const host = {
    rewrite: (_file, content) => content,
    misses: [],
    port: 0,
    stop: () => server.close().closeAllConnections(),
  };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const file = pathname.slice(path.length) || 'index.html';
    const onDisk = join(projectRoot, 'dist/app', file);
    if (!pathname.startsWith(path) || !existsSync(onDisk)) {
      host.misses.push(pathname);
      return response.writeHead(404).end();
    }
    response.writeHead(200, {
      'content-type': mediaTypes[extname(file)] ?? 'text/plain',
      'cache-control': 'no-store',
    });
    response.end(host.rewrite(file, readFileSync(onDisk)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.port = server.address().port;
  return host;
}
