import { test } from '@playwright/test';
import { openSection, openZip, waitForCheck } from '../e2e/support/app';
import { expectText, showPreview } from '../e2e/support/monaco';
import { withFolder } from '../src/test-support/folders';
import { percentile, processCost, reclass, secondsUntil } from './measure';
import { clusterModel, models, nodeNames } from './models';

const edits = 60;
const rechecks = 5;

const editKinds = [
  {
    what: 'a setting',
    section: 'Kubelet',
    label: 'Verbosity',
    flag: '--v=',
    valueAt: (edit) => String(3 + (edit % 7)),
  },
  {
    what: 'an address',
    section: 'Compute nodes',
    label: /^control address of/,
    flag: '--address=',
    valueAt: (edit, first) => first.replace(/\d+$/, String(7 + (edit % 3))),
  },
];

const time = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`);
const cost = ({ seconds, mebibytes }) => `${time(seconds)}, ${Math.round(mebibytes)} MiB`;
const times = (ratio) => `${ratio.toFixed(1)}x`;

function report(work, ours, theirs, goal) {
  console.log(
    `${work}: ${time(ours)}; reclass ${time(theirs)}; ${times(theirs / ours)} as fast (goal ${goal}x)`,
  );
}

// The yardsticks come from the first model, so that every ratio has the same base.
const small = models[0].build(2);
let reclassAll;

function reclassOn(files, args) {
  return withFolder(files, (folder) =>
    processCost([...reclass, '-b', folder, '-o', 'json', ...args], { runs: 1 }),
  );
}

const reclassOne = () => reclassOn(small, ['-n', nodeNames(small).find((name) => name.startsWith('ctl'))]);

test.beforeAll(() => {
  test.setTimeout(0);
  reclassAll = reclassOn(models[0].build(1000), ['-i']);
});

test('resolve and print every node', () => {
  const files = models[0].build(1000);
  const ours = withFolder(files, (folder) => processCost([...clusterModel, 'inventory', folder]));
  report(
    `inventory, ${models[0].name}, ${nodeNames(files).length} nodes`,
    ours.seconds,
    reclassAll.seconds,
    10,
  );
  console.log(
    `  peak memory: ${Math.round(ours.mebibytes)} MiB; reclass ${Math.round(reclassAll.mebibytes)} MiB`,
  );
});

for (const { name, build } of models) {
  for (const { what, section, label, flag, valueAt } of editKinds) {
    for (const computes of [2, 1000]) {
      test(`from ${what} to the preview: ${name}, ${computes} compute nodes`, async ({ page }) => {
        const files = build(computes);
        await openZip(page, files);
        await openSection(page, section);
        const field = page.getByRole('textbox', { name: label }).first();
        const first = await field.inputValue();
        await expectText(await showPreview(page, { view: '/etc/default/kubelet' })).toContain(flag);
        const [samples, yardsticks] = [[], []];
        for (let edit = 0; edit < edits; edit++) {
          // A shared machine's speed drifts, so reclass is timed between the edits, while the page is idle.
          if (edit % 10 === 0) {
            await waitForCheck(page);
            yardsticks.push(reclassOne().seconds);
          }
          const value = valueAt(edit, first);
          samples.push(await secondsUntil(field, value, { selector: '.view-lines', text: flag + value }));
          // Short enough that a check of 1,000 nodes is still running at the next edit.
          await page.waitForTimeout(300);
        }
        const work = `${what} to the preview, 95th percentile, ${name}, ${nodeNames(files).length} nodes`;
        report(work, percentile(samples, 0.95), percentile(yardsticks, 0.5), 5);
        console.log(`  median: ${time(percentile(samples, 0.5))}`);
      });
    }
  }

  test(`check again after a cluster-wide change: ${name}`, async ({ page }) => {
    const files = build(1000);
    await openZip(page, files);
    await openSection(page, 'Cluster');
    await waitForCheck(page);
    const field = page.getByLabel('API address (VIP)', { exact: true });
    const address = await field.inputValue();
    const samples = [];
    for (let change = 0; change < rechecks; change++) {
      const next = address.replace(/\d+$/, change % 2 ? '8' : '9');
      samples.push(await secondsUntil(field, next, { selector: '[data-status=checked]' }));
    }
    report(
      `check again, ${name}, ${nodeNames(files).length} nodes`,
      percentile(samples, 0.5),
      reclassAll.seconds,
      25,
    );
  });

  test(`10,000 nodes against 1,000: ${name}`, () => {
    const [small, large] = [1000, 10_000].map((computes) =>
      withFolder(build(computes), (folder) => ({
        inventory: processCost([...clusterModel, 'inventory', folder]),
        check: processCost([...clusterModel, 'check', folder, '--json'], { statuses: [0, 1] }),
      })),
    );
    for (const command of ['inventory', 'check']) {
      const growth = (key) => times(large[command][key] / small[command][key]);
      console.log(
        `${command}, ${name}: ${cost(small[command])} at 1,000; ${cost(large[command])} at 10,000; ` +
          `${growth('seconds')} the time, ${growth('mebibytes')} the memory (goal: at most 12x)`,
      );
    }
  });
}
