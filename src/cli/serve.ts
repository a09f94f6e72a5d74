import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Command, UsageError } from './command';
import { createStaticServer } from './static-server';

// Fixed, because the browser keeps saved models for each address.
const defaultPort = '4780';

export const serve: Command = async (args) => {
  const { port } = parseArgs({ args, options: { port: { type: 'string', default: defaultPort } } }).values;
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65535) {
    throw new UsageError(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  const appFolder = join(dirname(realpathSync(process.argv[1] ?? '')), '../app');
  if (!existsSync(join(appFolder, 'index.html')))
    throw new Error('the app is not built. Run "npm run build".');

  const server = createStaticServer(appFolder).listen(Number(port), '127.0.0.1');
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`port ${port} is in use. Choose another with --port.`)
      : error;
  });
  const bound = server.address() as AddressInfo;
  process.stdout.write(
    `Cluster Model Editor is at http://${bound.address}:${bound.port}/\nPress Ctrl+C to stop.\n`,
  );
  return 0;
};
