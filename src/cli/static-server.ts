import { createReadStream, readdirSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { extname, join, relative, sep } from 'node:path';

const mediaTypes: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.txt': 'text/plain; charset=utf-8',
  '.webmanifest': 'application/manifest+json',
  '.woff2': 'font/woff2',
};

function filesByUrl(folder: string): Map<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(files.map((file) => [encodeURI(`/${relative(folder, file).split(sep).join('/')}`), file]));
}

/** Serves the files that the folder holds now. A request is looked up in that list, never on disk. */
export function createStaticServer(folder: string): Server {
  const files = filesByUrl(folder);
  return createServer((request, response) => {
    const refuse = (status: number, text: string): void => {
      response.writeHead(status, { 'content-type': 'text/plain', allow: 'GET, HEAD' }).end(`${text}\n`);
    };
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, 'Method not allowed');
    const [path = ''] = (request.url ?? '').split('?');
    const file = files.get(path === '/' ? '/index.html' : path);
    if (!file) return refuse(404, 'Not found');

    const content = createReadStream(file);
    content.on('error', () => (response.headersSent ? response.destroy() : refuse(404, 'Not found')));
    response.on('close', () => content.destroy());
    content.on('open', () => {
      response.writeHead(200, {
        'content-type': mediaTypes[extname(file)] ?? 'application/octet-stream',
        // An asset's name holds a hash of its content.
        'cache-control': path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
        'x-content-type-options': 'nosniff',
        // The one directive that the page's own policy, in a <meta>, cannot carry.
        'content-security-policy': "frame-ancestors 'none'",
      });
      content.pipe(response);
    });
  });
}
