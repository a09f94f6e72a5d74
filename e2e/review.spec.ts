import { expect, test } from '@playwright/test';
import { openSection } from './support/app';
import { type } from './support/forms';
import { expectAccessible } from './support/look';
import { createCluster } from './support/wizard';

async function openEffects(page) {
  await openSection(page, 'Review');
  await page.getByRole('tab', { name: /Effect/ }).click();
  return page.getByRole('tabpanel');
}

test('Review says what a change does, how to apply it, and what cannot be applied', async ({ page }) => {
  await createCluster(page, { target: 'kubeadm' });
  await openSection(page, 'Kubelet');
  await type(page, 'Max pods', '50');

  const panel = await openEffects(page);
  await panel.getByRole('option', { name: /^4 nodes/ }).click();
  await expect(panel.getByRole('list', { name: 'Effects' })).toContainText('The kubelet restarts.');
  await expect(panel.getByRole('group', { name: '/var/lib/kubelet/config.yaml' })).toContainText(
    '+ maxPods: 50',
  );
  await expectAccessible(page, 'the effect on nodes');
  await panel.getByRole('option', { name: /^To apply it/ }).click();
  await expect(panel).toContainText('ansible-playbook -i inventory.yml site.yml');

  await openSection(page, 'Cluster');
  await type(page, 'Service range', '10.96.0.0/16');
  await openEffects(page);
  await expect(panel.getByRole('list', { name: 'Effects' })).toContainText('The service range cannot change');
  await expect(panel.getByRole('option', { name: /^To apply it/ })).toBeHidden();
});
