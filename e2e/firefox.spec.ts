import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findProgram, hasTool } from '../src/test-support/environment';
import { unzipModel } from './support/app';

// Playwright needs its own build of Firefox, so Puppeteer drives the system's.
const firefox = process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');

test('in Firefox a cluster is made, changed, previewed, kept and downloaded', async ({
  baseURL,
}, testInfo) => {
  test.skip(!hasTool('Firefox', firefox !== undefined));
  const downloads = testInfo.outputPath('downloads');
  mkdirSync(downloads);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: firefox,
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { 'browser.download.dir': downloads, 'browser.download.folderList': 2 },
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    const press = (text) => page.locator(`:is(a, button)::-p-text(${text})`).click();
    const textOf = (selector) =>
      page.evaluate((found) => document.querySelector(found)?.textContent ?? '', selector);

    await page.goto(baseURL);
    await press('New cluster');
    await page.locator('input[value=salt]').click();
    await press('Create cluster');
    await page.locator('nav a[href*="/kubelet"]').click();
    await page.locator('label::-p-text(Verbosity)').click();
    await page.keyboard.press('End');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('5\n');
    await expect.poll(() => textOf('.view-lines')).toContain('--v=5');
    await expect.poll(() => textOf('header')).toContain('Saved');

    await page.reload();
    await expect.poll(() => textOf('.view-lines')).toContain('--v=5');
    await expect.poll(() => textOf('[data-status=checked]')).toContain('No problems');
    await press('Download zip');
    const zip = join(downloads, 'demo.zip');
    await expect.poll(() => existsSync(zip) && readFileSync(zip).length).toBeGreaterThan(0);
    expect([...unzipModel(readFileSync(zip)).values()].join('\n')).toContain('verbosity: 5');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
