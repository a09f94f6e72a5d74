import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { transformWithOxc, type Plugin } from 'vite';

const source = 'src/ui/offline/service-worker.ts';

/** Writes the service worker, headed by the list of this build's files. */
export function offlineWorker(): Plugin {
  return {
    name: 'offline-worker',
    apply: 'build',
    async writeBundle({ dir = '' }) {
      const files = readdirSync(dir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(dir, join(entry.parentPath, entry.name)).split(sep).join('/'))
        .sort();
      const { code } = await transformWithOxc(readFileSync(source, 'utf8'), source);
      const hash = createHash('sha256').update(code);
      for (const file of files) hash.update(readFileSync(join(dir, file)));
      const build = { id: hash.digest('hex').slice(0, 16), files };
      writeFileSync(join(dir, 'service-worker.js'), `const build = ${JSON.stringify(build)};\n${code}`);
    },
  };
}
