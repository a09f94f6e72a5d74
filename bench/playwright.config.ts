import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

// Playwright only lends the benchmark a browser and a server. Nothing here fails for being slow.
export default defineConfig({
  ...base,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../test-results',
  timeout: 20 * 60_000,
  workers: 1,
  webServer: base.webServer && { ...base.webServer, cwd: '..' },
});
