import type { RequestListener } from 'node:http';
import sirv from 'sirv';

export function serveStatic(folder: string): RequestListener {
  const serveFile = sirv(folder, {
    // Looks on disk for each request, and so outlives a rebuild.
    dev: true,
    setHeaders(response, path) {
      // An asset's name holds a hash of its content.
      response.setHeader(
        'cache-control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      );
      response.setHeader('x-content-type-options', 'nosniff');
      // The one directive that the page's own policy, in a <meta>, cannot carry.
      response.setHeader('content-security-policy', "frame-ancestors 'none'");
      if (/\.(md|txt)$/.test(path)) response.setHeader('content-type', 'text/plain; charset=utf-8');
    },
  });
  return (request, response) => {
    // sirv throws on a range that ends before it starts, and the app asks for none.
    delete request.headers.range;
    if (request.method === 'GET' || request.method === 'HEAD') serveFile(request, response);
    else response.writeHead(405, { allow: 'GET, HEAD' }).end();
  };
}
