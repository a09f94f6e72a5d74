import { expect, test } from '@playwright/test';
import { labModel } from '../src/test-support/lab-model';
import { downloaded, openSection, openZip, undo } from './support/app';
import { field } from './support/forms';
import { createCluster } from './support/wizard';

const toasts = (page) => page.getByRole('region', { name: 'Notifications' });

test('the wizard keeps its answers over a reload, until the cluster is created', async ({ page }) => {
  await page.goto('./#/new');
  await page.getByRole('radio', { name: 'Salt' }).check();
  await field(page, 'Cluster name').fill('edge');
  await field(page, 'Pod range').fill('10.64.0.0/14');
  await page.getByRole('radio', { name: 'Flannel' }).check();
  await page.reload();
  await expect(field(page, 'Pod range')).toHaveValue('10.64.0.0/14');
  await expect(field(page, 'Domain')).toHaveValue('edge.local');
  await expect(page.getByRole('radio', { name: 'Flannel' })).toBeChecked();
  await field(page, 'Cluster name').fill('core');
  await expect(field(page, 'Domain')).toHaveValue('core.local');

  await page.getByRole('button', { name: 'Create cluster' }).click();
  await openSection(page, 'Docker');
  await page.goto('./#/new');
  await expect(field(page, 'Cluster name')).toHaveValue('demo');
});

test('a patch names errors and the refused values of other screens, until the model changes', async ({
  page,
}) => {
  const files = labModel();
  const compute = 'classes/cluster/lab/kubernetes/compute.yml';
  await openZip(page, files.set(compute, `${files.get(compute)}  motd: \${_param:nowhere}\n`));
  await openSection(page, 'Docker');
  await field(page, 'Package').fill('docker-ce');
  await openSection(page, 'Kubelet');
  await field(page, 'Verbosity').fill('loud');
  await openSection(page, 'Compute nodes');
  await field(page, 'control address of cmp01').fill('10.1');
  await openSection(page, 'Review');
  await page.getByRole('button', { name: 'Download patch' }).click();
  await expect(page.getByRole('dialog')).toContainText('nowhere');
  await downloaded(page, () => page.getByRole('button', { name: 'Download anyway' }).click());
  await expect(toasts(page)).toContainText('refused: Verbosity, control address of cmp01.');

  await undo(page);
  await expect(toasts(page)).toBeEmpty();
});

for (const isKept of [true, false]) {
  test(`says that models may be cleared only if the browser refuses to keep them: ${isKept}`, async ({
    page,
  }) => {
    await page.addInitScript((answer) => {
      navigator.storage.persist = navigator.storage.persisted = async () => answer;
    }, isKept);
    const notice = page.getByText(/Safari clears a site after seven days/);
    await createCluster(page);
    await expect(notice).toHaveCount(isKept ? 0 : 1);
    if (!isKept) await page.getByRole('button', { name: 'Hide this note on storage' }).click();
    await expect(notice).toHaveCount(0);
    await page.goto('./');
    await expect(page.getByText('demo', { exact: true }).first()).toBeVisible();
    await expect(notice).toHaveCount(isKept ? 0 : 1);
  });
}
