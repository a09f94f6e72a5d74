import { expect } from '@playwright/test';
import { sectionLink } from './app';

const labels = {
  sshUser: 'SSH user',
  name: 'Cluster name',
  domain: 'Domain',
  compute: 'Compute nodes',
  controlNetwork: 'Control network',
  deployNetwork: 'Deploy network',
  podRange: 'Pod range',
  serviceRange: 'Service range',
};

const choices = {
  kubeadm: 'kubeadm',
  salt: 'Salt',
  cilium: 'Cilium',
  calico: 'Calico',
  flannel: 'Flannel',
  opencontrail3: 'OpenContrail 3',
  opencontrail4: 'OpenContrail 4',
  'two-nic': 'Two NICs',
  'single-nic': 'Single NIC',
  'bond-vlan': 'Bond with VLANs',
};

export const choose = (page, choice) =>
  page.getByRole('radio', { name: choices[choice], exact: true }).check();

/** Goes through the wizard, with options as `createCluster` takes them, and waits for the editor. */
export async function createCluster(page, options = {}) {
  const { target = 'salt', kubernetesVersion, control, engine, layout, ...typed } = options;
  await page.goto('./#/new');
  if (control) await page.getByLabel('Control nodes').selectOption(String(control));
  for (const choice of [target, engine, layout].filter(Boolean)) await choose(page, choice);
  if (kubernetesVersion) await page.getByLabel('Kubernetes version').selectOption(kubernetesVersion);
  for (const [option, value] of Object.entries(typed)) {
    await page.getByLabel(labels[option], { exact: true }).fill(String(value));
  }
  await page.getByRole('button', { name: 'Create cluster' }).click();
  await expect(sectionLink(page, 'Overview')).toBeVisible({ timeout: 30_000 });
}
