import { test } from '@playwright/test';
import { openZip, waitForCheck } from '../e2e/support/app';
import { actions, firstEdit, lookAt, previews } from './edits';
import { percentile } from './measure';
import { models, nodeNames } from './models';
import { reclassOne, report, time } from './yardstick';

test.use({ permissions: ['clipboard-write'] });

const inShort = (samples) =>
  `median ${time(percentile(samples, 0.5))}, 95th percentile ${time(percentile(samples, 0.95))}`;

for (const { name, target, build } of models) {
  for (const computes of name === models[0].name ? [2, 1000] : [1000]) {
    test(`from an edit to the preview: ${name}, ${computes} compute nodes`, async ({ page }) => {
      const files = build(computes);
      const [all, yardsticks] = [[], []];
      await openZip(page, files);
      for (const { what, section = 'Kubelet', preview = 'setting', turns, measure } of actions) {
        const shown = previews[target][preview];
        await lookAt(page, section, shown);
        const samples = [];
        for (let turn = 0; turn < turns; turn++) {
          // A shared machine's speed drifts, so reclass is timed between the edits, while the page is idle.
          if (turn % 10 === 0) {
            await waitForCheck(page);
            yardsticks.push(reclassOne().seconds);
          }
          samples.push(await measure({ page, shown, turn, files }));
          // Short enough that a check of 1,000 nodes is still running when the next edit is typed.
          await page.waitForTimeout(200);
        }
        console.log(`  ${what}: ${inShort(samples)}`);
        all.push(...samples);
      }
      const work = `${all.length} edits to the preview, 95th percentile, ${name}, ${nodeNames(files).length} nodes`;
      report(work, percentile(all, 0.95), percentile(yardsticks, 0.5), 7);

      // Those hold one first edit, which cannot reach their 95th percentile. So it has a figure of its own.
      const firsts = [];
      while (firsts.length < 5) firsts.push(await firstEdit(page, previews[target].setting));
      console.log(`  a page's first edit: ${inShort(firsts)}`);
    });
  }
}
