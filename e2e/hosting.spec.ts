import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { openSection, waitForCheck } from './support/app';
import { chromiumLaunchOptions } from './support/chromium';
import { hostApp } from './support/host';
import { waitUntilLoaded } from './support/look';
import {
  expectInDownload,
  expectSecondTabToTakeOver,
  openLab,
  saveStatus,
  typePackage,
} from './support/transfer';
import { createCluster } from './support/wizard';

const lanName = 'editor.test';
const options = chromiumLaunchOptions();
test.use({
  launchOptions: {
    ...options,
    args: [...options.args, `--host-resolver-rules=MAP ${lanName} 127.0.0.1`, '--no-proxy-server'],
  },
});

let host;
test.beforeEach(async () => (host = await hostApp('/tools/cluster%20editor/')));
test.afterEach(() => host.stop());
const addressAt = (name) => `http://${name}:${host.port}/tools/cluster%20editor/`;

test('a whole visit asks no other origin and breaks no policy, which does stop an injected script', async ({
  page,
  context,
  baseURL,
}) => {
  const requested = [];
  const violations = [];
  context.on('request', (request) => requested.push(request.url()));
  await page.exposeFunction('report', (violation) => violations.push(violation));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) =>
      window.report(`${event.violatedDirective} ${event.blockedURI}`),
    ),
  );

  await page.goto('./');
  await openLab(page);
  await createCluster(page);
  for (const link of await page.getByRole('navigation', { name: 'Sections' }).getByRole('link').all()) {
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
    await waitUntilLoaded(page);
  }
  await typePackage(page, 'docker-private');
  await expect(page.locator('.monaco-editor').first()).toBeVisible();
  await expectInDownload(page, 'docker-private');
  expect(new Set(requested.map((url) => new URL(url).origin))).toEqual(new Set([new URL(baseURL).origin]));
  expect(violations).toEqual([]);

  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })),
  );
  await expect.poll(() => violations).toEqual(['script-src-elem inline']);
});

test('the first screen needs at most 250 kB of gzipped script', async ({ page }) => {
  let bytes = 0;
  host.rewrite = (file, content) => {
    if (file.endsWith('.js')) bytes += gzipSync(content).length;
    return content;
  };
  await page.goto(addressAt('127.0.0.1'));
  await expect(page.getByText('No models yet')).toBeVisible();
  console.log(`The first screen loads ${Math.round(bytes / 1000)} kB of gzipped script.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(250_000);
});

test('works from a sub-path over plain HTTP, second tab included', async ({ page }) => {
  await page.goto(addressAt(lanName));
  expect(await page.evaluate(() => [isSecureContext, 'locks' in navigator, 'randomUUID' in crypto])).toEqual([
    false,
    false,
    false,
  ]);
  await page.getByRole('button', { name: 'New cluster' }).click();
  await page.getByRole('radio', { name: 'Salt' }).check();
  await page.getByRole('button', { name: 'Create cluster' }).click();
  await expectSecondTabToTakeOver(page);
  await expectInDownload(page, 'docker-second');
  expect(host.misses).toEqual([]);
});

test('over plain HTTP, a tab that is slow to answer keeps its model', async ({ page, context }) => {
  await page.goto(addressAt(lanName));
  await openLab(page);
  await page.evaluate(() => {
    const { postMessage } = BroadcastChannel.prototype;
    BroadcastChannel.prototype.postMessage = function (message) {
      setTimeout(() => postMessage.call(this, message), 2000);
    };
  });
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(saveStatus(second, 'Read-only')).toBeVisible();
  await expect(saveStatus(page, 'Saved')).toBeVisible();
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  const nextWorker = (page) => page.evaluate(() => window.controlled);

  test.beforeEach(async ({ context, page }) => {
    await context.addInitScript(() => {
      window.controlled = new Promise(
        (resolve) => (navigator.serviceWorker.oncontrollerchange = () => resolve()),
      );
    });
    await page.goto(addressAt('127.0.0.1'));
    await nextWorker(page);
  });

  test('an open tab goes on working after a new build has taken its files away', async ({
    context,
    page,
  }) => {
    await openLab(page);
    host.rewrite = (file, content) => {
      if (file.includes('form-screen')) return 'throw new Error("gone")';
      if (file !== 'service-worker.js') return content;
      return String(content)
        .replace('"id":"', '"id":"next')
        .replace(/"assets\/form-screen[^"]*",/g, '');
    };
    const second = await context.newPage();
    await second.goto(addressAt('127.0.0.1'));
    await nextWorker(second);
    await expect
      .poll(() => second.evaluate(() => navigator.serviceWorker.controller.state))
      .toBe('activated');

    await typePackage(page, 'docker-old-build');
    await expectInDownload(page, 'docker-old-build');
  });

  test('takes a new build at the next load, and works offline after one visit', async ({ page }) => {
    const newBuild = {
      'index.html': ['<html ', '<html data-build="next" '],
      'service-worker.js': ['"id":"', '"id":"next'],
    };
    host.rewrite = (file, content) => (newBuild[file] ? String(content).replace(...newBuild[file]) : content);
    await page.reload();
    await expect(page.locator('html')).toHaveAttribute('data-build', 'next');
    await nextWorker(page);

    host.stop();
    await page.reload();
    await expect(page.locator('html')).toHaveAttribute('data-build', 'next');
    await openLab(page);
    await waitForCheck(page);
    await openSection(page, 'Kubelet');
    await expect(page.locator('.monaco-editor').first()).toContainText('DAEMON_ARGS');
    await typePackage(page, 'docker-offline');
    await expectInDownload(page, 'docker-offline');
  });
});
