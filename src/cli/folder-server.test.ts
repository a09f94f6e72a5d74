import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { file, link } from '../test-support/entries';
import { readFolder, writeFolder } from '../test-support/folders';
import { fromWire, toWire } from '../transfer/folder/wire';
import { serveFolder } from './folder-server';

const leftOver = 'model/.cluster-model-0b1c2d3e-0000-4000-8000-0123456789ab.tmp';
const files = new Map([
  ['model/.git/config', 'git'],
  ['model/nodes/a.yml', 'a'],
  ['outside/secret.yml', 'outside'],
]);
let root, server, host;

beforeEach(async () => {
  root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'cluster-model-')));
  writeFolder(root, new Map([...files, [leftOver, 'half a save']]));
  fs.symlinkSync('../outside', join(root, 'model/folder-link'));
  fs.symlinkSync('../outside/secret.yml', join(root, 'model/file-link.yml'));
  const served = { folder: join(root, 'model'), token: 'token' };
  server = createServer(serveFolder(served, (_, response) => response.end('the app'))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  host = `127.0.0.1:${server.address().port}`;
});
afterEach(() => {
  server.close().closeAllConnections();
  fs.rmSync(root, { recursive: true });
});

async function send(path, sent = null, { method = 'POST', ...changed } = {}) {
  const all = { host, origin: `http://${host}`, authorization: 'Bearer token', ...changed };
  const headers = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  const asked = request(`http://${host}${path}`, { method, headers });
  const [response] = await once(asked.end(method === 'POST' ? toWire(sent) : undefined), 'response');
  return { status: response.statusCode, body: await text(response) };
}

it('removes what a killed save has left', () => {
  expect(readFolder(root)).toEqual(files);
});

it.each([
  { authorization: '' },
  { authorization: 'Bearer other' },
  { origin: '' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
  { host: 'example.org', origin: 'http://example.org' },
  { method: 'GET' },
])('answers no request with %o', async (changed) => {
  const change = { path: 'new.yml', after: file('new') };
  for (const what of ['about', 'stamp', 'read', 'entry', 'write'])
    expect((await send(`/folder/${what}`, [change], changed)).status).toBe(403);
  expect(readFolder(root)).toEqual(files);
});

it('serves the app under its own address alone', async () => {
  const plain = { method: 'GET', origin: '', authorization: '' };
  expect((await send('/', null, plain)).body).toBe('the app');
  expect((await send('/', null, { ...plain, host: 'example.org' })).status).toBe(403);
});

it('reads links as links, and every byte of a file', async () => {
  const bytes = Array.from({ length: 256 }, (_, byte) => byte);
  await send('/folder/write', [{ path: 'logo.png', after: file(bytes) }]);
  const entries = new Map(fromWire((await send('/folder/read')).body));
  expect([...entries.keys()].sort()).toEqual([
    'file-link.yml',
    'folder-link',
    'logo.png',
    'nodes',
    'nodes/a.yml',
  ]);
  expect(entries.get('file-link.yml')).toEqual(link('../outside/secret.yml'));
  expect([...entries.get('logo.png').bytes]).toEqual(bytes);
});

it.each([
  '../outside/secret.yml',
  'nodes/../../outside/secret.yml',
  '..\\outside\\secret.yml',
  '/outside/secret.yml',
  'folder-link/secret.yml',
  'folder-link/new/new.yml',
  'file-link.yml',
  '.git/config',
  '.GIT/hooks/pre-commit',
  '',
])('neither reads nor writes through %j', async (path) => {
  expect((await send('/folder/entry', path)).body).not.toMatch(/"bytes"/);
  for (const before of [undefined, 'written', file('outside'), link('../outside/secret.yml')])
    expect((await send('/folder/write', [{ path, before, after: file('new') }])).status).toBe(409);
  expect(readFolder(root)).toEqual(files);
});

it('does not write through a link that the same save makes', async () => {
  const changes = [
    { path: 'new', after: link('../outside') },
    { path: 'new/secret.yml', after: file('new') },
  ];
  expect((await send('/folder/write', changes)).status).toBe(409);
  expect(readFolder(root)).toEqual(files);
});

it('writes nothing where one file has changed on disk', async () => {
  const changes = [
    { path: 'new.yml', after: file('new') },
    { path: 'nodes/a.yml', before: file('as the page read it'), after: file('new') },
  ];
  expect((await send('/folder/write', changes)).body).toMatch(/^nodes\/a\.yml has changed on disk/);
  expect(readFolder(root)).toEqual(files);
});

it('has a new stamp after a change of the same size, and the same one otherwise', async () => {
  const stamp = async () => (await send('/folder/stamp')).body;
  const first = await stamp();
  fs.writeFileSync(join(root, 'model/.git/index'), 'git');
  expect(await stamp()).toBe(first);
  await send('/folder/write', [{ path: 'nodes/a.yml', before: file('a'), after: file('b') }]);
  expect(await stamp()).not.toBe(first);
});
