// Runs the Playwright tests, or says why they are skipped.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { runnerImport } from 'vite';

const { chromiumLaunchOptions } = (await runnerImport('./e2e/support/chromium.ts')).module;
const { hasTool } = (await runnerImport('./src/test-support/environment.ts')).module;

const browser = chromiumLaunchOptions().executablePath ?? chromium.executablePath();
if (hasTool('Chromium (install it, or set CHROMIUM to its path)', existsSync(browser))) {
  const playwright = fileURLToPath(import.meta.resolve('@playwright/test/cli'));
  const run = spawnSync(process.execPath, [playwright, 'test', ...process.argv.slice(2)], {
    stdio: 'inherit',
  });
  process.exitCode = run.status ?? 1;
}
