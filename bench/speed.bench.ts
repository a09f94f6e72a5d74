import { test } from '@playwright/test';
import { openSection, openZip, waitForCheck } from '../e2e/support/app';
import { expectText, previewPane, showPreview } from '../e2e/support/monaco';
import { withFolder } from '../src/test-support/folders';
import { percentile, processCost, reclass, secondsUntil } from './measure';
import { clusterModel, models, nodeNames, rackedModel } from './models';

const rechecks = 5;
const kubeletFile = '/etc/default/kubelet';

const textbox = (page, name) => page.getByRole('textbox', { name }).first();
// Monaco shows a space as a no-break one.
const flagShown = (flag) => ({ selector: '.view-lines', text: `${flag}\u00a0` });

async function enter(field, value, flag) {
  await field.fill(value);
  return secondsUntil(field.page(), 'Enter', flagShown(flag + value));
}

async function setVerbosity(page) {
  const field = textbox(page, 'Verbosity');
  return enter(field, String((Number(await field.inputValue()) % 9) + 1), '--v=');
}

/** Each `measure` does one thing on its screen, and returns the seconds until the preview shows it. */
const actions = [
  { what: 'a setting', section: 'Kubelet', turns: 40, measure: setVerbosity },
  {
    what: 'an address',
    section: 'Compute nodes',
    turns: 40,
    async measure(page, turn) {
      const field = textbox(page, /^control address of/);
      return enter(field, (await field.inputValue()).replace(/\d+$/, String(7 + (turn % 3))), '--address=');
    },
  },
  {
    what: 'an undo',
    section: 'Kubelet',
    turns: 20,
    async measure(page, turn) {
      // The field starts empty, and the preview then shows a default.
      if (turn === 0) await setVerbosity(page);
      const before = await textbox(page, 'Verbosity').inputValue();
      await setVerbosity(page);
      await page.waitForTimeout(300);
      return secondsUntil(page, 'Control+z', flagShown(`--v=${before}`));
    },
  },
  {
    what: 'a switch of node',
    section: 'Kubelet',
    turns: 20,
    async measure(page, turn, files) {
      const nodes = [...files].filter(([path]) => /^nodes\/.*cmp\d+\./.test(path));
      // The preview starts on the first.
      const [path, text] = nodes[(1 + turn * 23) % nodes.length];
      await previewPane(page).getByRole('button', { name: /^Node/ }).click();
      const dialog = page.getByRole('dialog', { name: /^Node/ });
      await dialog.getByRole('combobox').fill(/cmp\d+\./.exec(path)[0]);
      await dialog.getByRole('option').first().waitFor();
      return secondsUntil(page, 'Enter', flagShown(`--address=${/single_address: (.*)/.exec(text)[1]}`));
    },
  },
  {
    what: "a page's first edit",
    section: 'Kubelet',
    turns: 5,
    async measure(page) {
      await page.locator('[data-status=saved]').waitFor();
      await page.reload();
      await expectText(previewPane(page)).toContain('--v=');
      await waitForCheck(page);
      return setVerbosity(page);
    },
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
let allNodes;

function reclassOn(files, args) {
  return withFolder(files, (folder) =>
    processCost([...reclass, '-b', folder, '-o', 'json', ...args], { runs: 1 }),
  );
}

const reclassOne = () => reclassOn(small, ['-n', nodeNames(small).find((name) => name.startsWith('ctl'))]);
const reclassAll = () => (allNodes ??= reclassOn(models[0].build(1000), ['-i']));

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

for (const { name, build } of models) {
  for (const computes of name === models[0].name ? [2, 1000] : [1000]) {
    for (const { what, section, turns, measure } of actions) {
      test(`from ${what} to the preview: ${name}, ${computes} compute nodes`, async ({ page }) => {
        const files = build(computes);
        await openZip(page, files);
        await openSection(page, section);
        await expectText(await showPreview(page, { view: kubeletFile })).toContain('--v=');
        const [samples, yardsticks] = [[], []];
        for (let turn = 0; turn < turns; turn++) {
          // A shared machine's speed drifts, so reclass is timed between the edits, while the page is idle.
          if (turn % (turns / 5) === 0) {
            await waitForCheck(page);
            yardsticks.push(reclassOne().seconds);
          }
          samples.push(await measure(page, turn, files));
          // Short enough that a check of 1,000 nodes is still running at the next edit.
          await page.waitForTimeout(300);
        }
        const work = `${what} to the preview, 95th percentile, ${name}, ${nodeNames(files).length} nodes`;
        report(work, percentile(samples, 0.95), percentile(yardsticks, 0.5), 7);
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

test('edit, and check again: 25 racks, kubeadm', async ({ page }) => {
  const files = rackedModel(1000, 'kubeadm');
  const size = `25 racks, kubeadm, ${nodeNames(files).length} nodes`;
  const view = '/etc/kubernetes/kubeadm.yaml';
  await openZip(page, files);
  await openSection(page, 'Kubelet');
  await expectText(await showPreview(page, { view })).toContain('node-ip');
  const checks = [];
  for (let change = 0; change < rechecks; change++) {
    await waitForCheck(page);
    await textbox(page, 'Max pods').fill(String(60 + change));
    checks.push(await secondsUntil(page, 'Enter', { selector: '[data-status=checked]' }));
  }
  report(`check again, ${size}`, percentile(checks, 0.5), reclassAll().seconds, 25);

  await openSection(page, 'Compute nodes');
  await showPreview(page, { view });
  const [edits, yardsticks] = [[], []];
  for (let turn = 0; turn < 40; turn++) {
    if (turn % 8 === 0) {
      await waitForCheck(page);
      yardsticks.push(reclassOne().seconds);
    }
    const field = textbox(page, /^control address of/);
    const address = (await field.inputValue()).replace(/\d+$/, String(100 + turn));
    await field.fill(address);
    edits.push(await secondsUntil(page, 'Enter', { selector: '.view-lines', text: address }));
    await page.waitForTimeout(300);
  }
  const work = `an address to the preview, 95th percentile, ${size}`;
  report(work, percentile(edits, 0.95), percentile(yardsticks, 0.5), 7);
});
