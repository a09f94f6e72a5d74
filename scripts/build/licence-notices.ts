import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const packageFolder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/**
 * Gathers the licences of all that is bundled into licenses.txt. Vite's own list leaves out fonts
 * and what only the workers use, so `collect` also goes among the workers' plugins.
 */
export function licenceNotices(): { collect: () => Plugin; write: Plugin } {
  const folders = new Set<string>();
  return {
    collect: () => ({
      name: 'collect-licences',
      generateBundle(_options, bundle) {
        const sources = Object.values(bundle).flatMap((output) =>
          output.type === 'chunk' ? output.moduleIds : output.originalFileNames,
        );
        for (const source of sources) {
          const folder = packageFolder.exec(source)?.[0];
          if (folder) folders.add(folder);
        }
      },
    }),
    write: {
      name: 'write-licences',
      generateBundle() {
        const notices = [...new Set([...folders].map(noticeOf))].sort();
        const source = ['Cluster Model Editor includes the software below.', ...notices].join(
          `\n\n${'-'.repeat(80)}\n\n`,
        );
        this.emitFile({ type: 'asset', fileName: 'licenses.txt', source: `${source}\n` });
      },
    },
  };
}
