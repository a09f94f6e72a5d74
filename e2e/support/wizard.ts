import { expect } from '@playwright/test';
import { sectionLink } from './app';

const labels = {
  name: 'Cluster name',
  domain: 'Domain',
  compute: 'Compute nodes',
  controlNetwork: 'Control network',
  deployNetwork: 'Deploy network',
  podRange: 'Pod range',
  serviceRange: 'Service range',
};

const choices = {
  calico: 'Calico',
  flannel: 'Flannel',
  opencontrail3: 'OpenContrail 3',
  opencontrail4: 'OpenContrail 4',
  'two-nic': 'Two NICs',
  'single-nic': 'Single NIC',
  'bond-vlan': 'Bond with VLANs',
};

/** Goes through the wizard, with options as `createCluster` takes them, and waits for the editor. */
export async function createCluster(page, { control, engine, layout, ...typed } = {}) {
  await page.goto('./#/new');
  if (control) await page.getByLabel('Control nodes').selectOption(String(control));
  for (const choice of [engine, layout].filter(Boolean)) {
    await page.getByRole('radio', { name: choices[choice] }).check();
  }
  for (const [option, value] of Object.entries(typed)) {
    await page.getByLabel(labels[option], { exact: true }).fill(String(value));
  }
  await page.getByRole('button', { name: 'Create cluster' }).click();
  await expect(sectionLink(page, 'Overview')).toBeVisible({ timeout: 30_000 });
}
