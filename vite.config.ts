import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { licenceNotices } from './scripts/build/licence-notices.ts';
import { offlineWorker } from './scripts/build/offline-worker.ts';
import { pagePolicy } from './scripts/build/page-policy.ts';

const licences = licenceNotices();
const stateful = ['src/{store,ui}/**/*.test.ts', 'src/transfer/zip/*.test.ts'];

// `vite build` makes the app; `vite build --ssr` makes the command, as files with no dependencies.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [licences.collect(), licences.write, isSsrBuild ? [] : [react(), pagePolicy(), offlineWorker()]],
  worker: {
    format: 'es',
    plugins: () => [licences.collect()],
    // V8 then compiles the core as it loads, and not function by function during a page's first edit.
    rolldownOptions: {
      output: { postBanner: ({ name }) => (name === 'core.worker' ? '//# allFunctionsCalledOnLoad' : '') },
    },
  },
  ssr: { noExternal: isSsrBuild ? true : undefined },
  // The package's build for Node is CommonJS, which is bundled whole and run whole at each start.
  resolve: {
    alias: isSsrBuild ? { yaml: `${import.meta.dirname}/node_modules/yaml/browser/index.js` } : undefined,
  },
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        copyPublicDir: false,
        minify: true,
        rolldownOptions: { input: { 'cluster-model': 'src/cli/main.ts' } },
      }
    : { outDir: 'dist/app', assetsInlineLimit: 0, chunkSizeWarningLimit: 4500 },
  test: {
    testTimeout: 120_000,
    maxWorkers: '100%',
    // The core has no state, so its tests share one loading of it.
    projects: [
      {
        extends: true,
        test: { name: 'core', include: ['src/**/*.test.ts'], exclude: stateful, isolate: false },
      },
      { extends: true, test: { name: 'page', include: stateful } },
    ],
  },
}));
