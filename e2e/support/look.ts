import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Waits until nothing on the page is loading. */
export async function waitUntilLoaded(page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
}

export async function expectAccessible(page, what) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await waitUntilLoaded(page);
    // The app has no frames, so axe need not open a second page to gather their results.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`),
    );
    expect.soft(found, `${what}, ${colorScheme}`).toEqual([]);
  }
}
