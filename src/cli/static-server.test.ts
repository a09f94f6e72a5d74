import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { entriesFrom } from '../test-support/entries';
import { writeEntries } from '../test-support/on-disk';
import { serveStatic } from './static-server';

const root = mkdtempSync(join(tmpdir(), 'cluster-model-'));
let server;

beforeAll(async () => {
  writeEntries(
    root,
    entriesFrom({
      'app/index.html': 'page',
      'app/assets/a.js': 'script',
      'app/assets/gone.js': '',
      beside: 'private',
    }),
  );
  server = createServer(serveStatic(join(root, 'app'))).listen(0, '127.0.0.1');
  await once(server, 'listening');
});

afterAll(() => {
  server.close();
  rmSync(root, { recursive: true });
});

/** Unlike fetch, this sends the path as it is written. */
async function send(path, method = 'GET', headers = {}) {
  const [response] = await once(
    request({ host: '127.0.0.1', port: server.address().port, path, method, headers, agent: false }).end(),
    'response',
  );
  return { status: response.statusCode, type: response.headers['content-type'], body: await text(response) };
}

it('serves the page and its files', async () => {
  expect(await send('/?from=mail')).toEqual({ status: 200, type: 'text/html;charset=utf-8', body: 'page' });
  expect(await send('/assets/a.js')).toEqual({
    status: 200,
    type: 'text/javascript',
    body: 'script',
  });
  expect(await send('/assets/a.js', 'HEAD')).toMatchObject({ status: 200, body: '' });
});

it.each(['/../beside', '/assets/../../beside', '/%2e%2e/beside', '/..%2fbeside', '/assets', '/%', '/%00'])(
  'has nothing at %s',
  async (path) => {
    expect((await send(path)).status).toBe(404);
  },
);

it('answers a range, even a backward one, with the whole file', async () => {
  expect(await send('/assets/a.js', 'GET', { range: 'bytes=4-2' })).toMatchObject({
    status: 200,
    body: 'script',
  });
});

it('takes no writes, and outlives a file that a rebuild removes', async () => {
  expect((await send('/index.html', 'PUT')).status).toBe(405);
  rmSync(join(root, 'app/assets/gone.js'));
  expect((await send('/assets/gone.js')).status).toBe(404);
});
