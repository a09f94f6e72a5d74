import { test } from '@playwright/test';
import { openSection, openZip, waitForCheck } from '../e2e/support/app';
import { withFolder } from '../src/test-support/folders';
import { percentile, processCost, secondsUntil } from './measure';
import { clusterModel, models, nodeNames } from './models';
import { reclassAll, report, time, times } from './yardstick';

const rechecks = 5;
const cost = ({ seconds, mebibytes }) => `${time(seconds)}, ${Math.round(mebibytes)} MiB`;

/** A change that reaches every node. Control nodes in several racks have no virtual address. */
const wideChanges = {
  salt: { section: 'Cluster', label: 'API address (VIP)' },
  kubeadm: { section: 'Kubelet', label: 'Max pods' },
};

test('resolve and print every node', () => {
  const files = models[0].build(1000);
  const ours = withFolder(files, (folder) => processCost([...clusterModel, 'inventory', folder]));
  report(
    `inventory, ${models[0].name}, ${nodeNames(files).length} nodes`,
    ours.seconds,
    reclassAll().seconds,
    35,
  );
  console.log(
    `  peak memory: ${Math.round(ours.mebibytes)} MiB; reclass ${Math.round(reclassAll().mebibytes)} MiB`,
  );
});

for (const { name, target, build } of models) {
  test(`check again after a cluster-wide change: ${name}`, async ({ page }) => {
    const files = build(1000);
    await openZip(page, files);
    await openSection(page, wideChanges[target].section);
    await waitForCheck(page);
    const field = page.getByLabel(wideChanges[target].label, { exact: true });
    const before = (await field.inputValue()) || '60';
    const samples = [];
    for (let change = 0; change < rechecks; change++) {
      const next = before.replace(/\d+$/, change % 2 ? '8' : '9');
      await field.fill(next);
      samples.push(await secondsUntil(page, 'Enter', { selector: '[data-status=checked]' }));
    }
    report(
      `check again, ${name}, ${nodeNames(files).length} nodes`,
      percentile(samples, 0.5),
      reclassAll().seconds,
      25,
    );
  });

  test(`10,000 nodes against 1,000: ${name}`, () => {
    const [small, large] = [
      { computes: 1000, runs: 3 },
      { computes: 10_000, runs: 1 },
    ].map(({ computes, runs }) =>
      withFolder(build(computes), (folder) => ({
        inventory: processCost([...clusterModel, 'inventory', folder], { runs }),
        check: processCost([...clusterModel, 'check', folder, '--json'], { runs, statuses: [0, 1] }),
      })),
    );
    for (const command of ['inventory', 'check']) {
      const growth = (key) => times(large[command][key] / small[command][key]);
      console.log(
        `${command}, ${name}: ${cost(small[command])} at 1,000; ${cost(large[command])} at 10,000; ` +
          `${growth('seconds')} the time, ${growth('mebibytes')} the memory (goal: at most 8x)`,
      );
    }
  });
}
