import { expect, test } from '@playwright/test';
import { hasRealReclass, realNodeInfo } from '../src/test-support/real-reclass';
import { downloadZip, openSection, problemsButton, undo, waitForCheck } from './support/app';
import { field, type } from './support/forms';
import { expectAccessible } from './support/look';
import { createCluster } from './support/wizard';

async function pillarIn(page, node) {
  return realNodeInfo(await downloadZip(page), node).parameters;
}

test.skip(!hasRealReclass());

test('the wizard follows its answers, says what to type, and makes a model with no finding', async ({
  page,
}) => {
  await page.goto('./');
  await page.getByText('New cluster').first().click();
  await page.getByRole('radio', { name: 'Salt' }).check();
  await field(page, 'Cluster name').fill('edge');
  await expect(field(page, 'Domain')).toHaveValue('edge.local');
  await field(page, 'Control network').fill('10.10.0.0/24');
  await field(page, 'Control network').blur();
  await expect(field(page, 'Deploy network')).toHaveAccessibleDescription(/overlaps the control network/);
  await field(page, 'Compute nodes').fill('1000');
  await expect(field(page, 'Deploy network')).toHaveValue('10.10.0.0/21');
  await page.getByRole('button', { name: 'Create cluster' }).click();
  await expect(field(page, 'Control network')).toHaveAccessibleDescription(/too small\. Type a \/22/);
  await expect(field(page, 'Deploy network')).toHaveAccessibleDescription(/overlaps the control network/);
  await expectAccessible(page, 'the wizard');

  await field(page, 'Compute nodes').fill('1');
  await field(page, 'Control network').fill('172.20.1.0/24');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.getByRole('radio', { name: 'Bond with VLANs' }).check();
  await expect(page.getByRole('region', { name: 'What you get' })).toContainText('172.20.1.11 – 172.20.1.13');
  await type(page, 'Control VLAN', '77');

  await waitForCheck(page);
  await expect(problemsButton(page)).not.toContainText(/[1-9]/);
  const { linux } = await pillarIn(page, 'cmp01.edge.local');
  expect(linux.network.interface['bond0.77'].address).toBe('172.20.1.21');
});

test('an engine switch shows its diff first, and is one undo step', async ({ page }) => {
  await createCluster(page);
  await openSection(page, 'Network engine');
  await type(page, 'Pod range', '10.64.0.0/16');
  await page.getByRole('radio', { name: 'OpenContrail 3' }).check();
  await page.getByRole('button', { name: 'Review the switch to OpenContrail 3' }).click();
  const dialog = page.getByRole('dialog', { name: 'Switch to OpenContrail 3' });
  await expect(dialog).toContainText('opencontrail/init.yml');
  await dialog.getByRole('button', { name: 'Switch' }).click();
  await expect(field(page, 'NIC under vhost0')).toHaveValue('ens4');

  await undo(page);
  await expect(page.getByRole('radio', { name: 'Calico' })).toBeChecked();
  await page.getByRole('button', { name: /^Redo/ }).click();
  await type(page, 'Controller API address', '10.20.0.200');
  const { kubernetes, linux } = await pillarIn(page, 'ctl01.demo.local');
  expect(kubernetes.master.network.opencontrail).toMatchObject({
    private_ip_range: '10.64.0.0/16',
    config: { api: { host: '10.20.0.200' } },
  });
  expect(kubernetes.pool.network.calico.enabled).toBe(false);
  expect(linux.network.interface.vhost0.address).toBe('10.20.0.11');
});

test('add-ons and the cloud provider reach the pillar', async ({ page }) => {
  await createCluster(page, { control: 1 });
  await openSection(page, 'Add-ons');
  await page.getByRole('switch', { name: 'Run Helm' }).check();
  await page.getByRole('switch', { name: 'Run Virtlet' }).check();
  await type(page, 'CRI proxy version', 'v0.14.0');
  await page.getByRole('button', { name: 'Use OpenStack' }).click();
  const dialog = page.getByRole('dialog');
  const answers = {
    'Keystone URL': 'https://keystone.example.org/v3',
    User: 'k8s',
    Password: 'Xk29sLq0pZ',
    Project: 'lab',
    'Subnet id': 'abc-1',
  };
  for (const [label, text] of Object.entries(answers)) await field(dialog, label).fill(text);
  await dialog.getByRole('button', { name: 'Use OpenStack' }).click();
  await expect(page.getByRole('button', { name: 'Use no cloud provider' })).toBeVisible();

  expect((await pillarIn(page, 'ctl01.demo.local')).kubernetes.common).toMatchObject({
    addons: { helm: { enabled: true }, virtlet: { enabled: true, criproxy_version: 'v0.14.0' } },
    cloudprovider: { enabled: true, params: { username: 'k8s', password: 'Xk29sLq0pZ', subnet_id: 'abc-1' } },
  });
});
