import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

// `vite build` makes the app; `vite build --ssr` makes the command, as files with no dependencies.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  ssr: { noExternal: isSsrBuild ? true : undefined },
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        copyPublicDir: false,
        rolldownOptions: { input: { 'cluster-model': 'src/cli/main.ts' } },
      }
    : { outDir: 'dist/app', assetsInlineLimit: 0, chunkSizeWarningLimit: 4500 },
  test: { include: ['src/**/*.test.ts'], testTimeout: 120_000 },
}));
