import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { openWorkspace, requireModels } from '../transfer/open/open-workspace';
import { type Command, UsageError } from './command';
import { type Served, serveFolder } from './folder-server';
import { clusterOption, requireKnownCluster, withSource } from './load-model';
import { readFolder } from './read-folder';
import { serveStatic } from './static-server';

// Fixed, because the browser keeps saved models for each address.
const defaultPort = '4780';

/** It asks less of the folder than other commands do, since the page is where faults get mended. */
function servedModel(path: string, cluster: string | undefined): Served {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`there is no folder at ${path}. A zip is opened in the page.`);
  try {
    const entries = readFolder(path);
    requireKnownCluster(
      cluster,
      ...requireModels(entries).map((place) => openWorkspace(entries, place).model),
    );
  } catch (error) {
    throw withSource(path, error);
  }
  return { folder: realpathSync(path), token: randomBytes(24).toString('base64url'), cluster };
}

export const serve: Command = async (args) => {
  const options = { port: { type: 'string', default: defaultPort }, ...clusterOption } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [{ port, cluster }, [model, extra]] = [values, positionals];
  if (extra !== undefined) throw new UsageError('serve takes at most one model.');
  if (cluster !== undefined && model === undefined) throw new UsageError('--cluster needs a model.');
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65535) {
    throw new UsageError(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  const served = model === undefined ? undefined : servedModel(model, cluster);
  const appFolder = join(dirname(realpathSync(process.argv[1] ?? '')), '../app');
  if (!existsSync(join(appFolder, 'index.html')))
    throw new Error('the app is not built. Run "npm run build".');

  const serveApp = serveStatic(appFolder);
  const server = createServer(served ? serveFolder(served, serveApp) : serveApp).listen(
    Number(port),
    '127.0.0.1',
  );
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`port ${port} is in use. Choose another with --port.`)
      : error;
  });
  const bound = server.address() as AddressInfo;
  const address = `http://${bound.address}:${bound.port}/${served ? `#/folder/${served.token}` : ''}`;
  const warning = served ? `Whoever has this address can read and change ${served.folder}.\n` : '';
  process.stdout.write(`Cluster Model Editor is at ${address}\n${warning}Press Ctrl+C to stop.\n`);
  return 0;
};
