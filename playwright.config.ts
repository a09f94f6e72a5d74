import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './e2e/support/chromium';

// APP_URL points the tests at an app that is already running, such as `npm run dev`.
const running = process.env.APP_URL;
const port = Number(process.env.APP_PORT ?? 4310);

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // A busy machine can make a test outrun the page. One that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  use: {
    baseURL: running ?? `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // It would copy the whole app for each test. The offline tests let it in.
    serviceWorkers: 'block',
    actionTimeout: 30_000,
    launchOptions: chromiumLaunchOptions(),
  },
  webServer: running ? undefined : { command: `node dist/cli/cluster-model.js serve --port ${port}`, port },
});
